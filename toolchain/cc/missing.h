// Names the CUDA features that the emulator does not have.
#ifndef CC_MISSING_H
#define CC_MISSING_H

// The first such feature that `source` mentions in its code, or null.
const char *missing_feature_in_source(const char *source);

// The same, by the headers that went into preprocessed text.
const char *missing_feature_in_headers(const char *preprocessed);

#endif
