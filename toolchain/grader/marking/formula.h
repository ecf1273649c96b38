// Works out a limit such as `ceil(n / 256) * 4`, from a trial's values such as "n=1000".
#ifndef GRADER_FORMULA_H
#define GRADER_FORMULA_H

// NaN if the formula is malformed, or names a value that the trial lacks.
double formula_value(const char *formula, const char *trial);

#endif
