// What the user asks of a run on their own text. A number that is 0 was not given.
#pragma once

enum { MOST_STEPS = 100000000 };

struct Request {
    const char *text = nullptr, *model = nullptr, *save = nullptr;
    bool may_download = false;
    long long steps = 0, layers = 0, width = 0, save_every = 0;
    float rate = 0;

    bool fine_tunes() const {
        return model || may_download;
    }
};
