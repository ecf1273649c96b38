// What a report leads with: a kernel's time, what limits it, and the changes that would pay.
#ifndef EMU_VERDICT_H
#define EMU_VERDICT_H

#include "summary.h"

// Adds advice on the kernel as a whole. Then puts what would save the most time first.
void verdict_weigh_advice(Summary *summary);

// Such as "1 launch, about 420 us by estimate".
Phrase verdict_time(const Summary *summary);

// Sentences on the limit, and on the distance from the floor.
Phrase verdict_reason(const Summary *summary);

// Advice is given if it would save time, or else if its waste would stand out in the counts.
bool verdict_names(const Summary *summary, const Advice *advice);
Phrase verdict_fix(const Summary *summary, const Advice *advice);

// What is left to say when nothing would save time. It may be empty.
const char *verdict_without_advice(const Summary *summary);

typedef struct LimitNames {
    const char *key, *cause; // in the JSON, and for people
    const char *remedy;
} LimitNames;
extern const LimitNames limit_names[LIMITS];

#endif
