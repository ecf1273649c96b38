// Writes the profile for a terminal, for programs, or as a page.
#ifndef EMU_FORMATS_H
#define EMU_FORMATS_H

#include <stdio.h>

#include "summary.h"

void write_counts_text(FILE *file, const Counts *counts);
void write_demand_text(FILE *file, const Demand *demand);
void write_ranking_text(FILE *file); // of an example's steps
const char *profile_introduction(void);

void write_text(FILE *file, const Summaries *summaries);
void write_json(FILE *file, const Summaries *summaries);
void write_html(FILE *file, const Summaries *summaries);

// The report's terms, for a beginner. The last is null.
typedef struct Word {
    const char *word, *meaning;
} Word;
extern const Word profile_words[];

#endif
