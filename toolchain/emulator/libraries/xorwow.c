// A step of XORWOW is a linear map on 160 bits, so powers of its matrix skip ahead.
#include <emu/random.h>
#include <pthread.h>

enum { WORDS = 5, BITS = 32 * WORDS, SEQUENCE_POWER = 67, POWERS = SEQUENCE_POWER + 64 };

// powers[p][b] is where a state with only bit b goes in 2^p steps.
static EmuXorwow powers[POWERS][BITS];

static EmuXorwow apply(int power, EmuXorwow state) {
    EmuXorwow sum = {.weyl = state.weyl};
    for (int word = 0; word < WORDS; word++)
        for (unsigned bits = state.words[word]; bits; bits &= bits - 1)
            for (int i = 0; i < WORDS; i++)
                sum.words[i] ^= powers[power][32 * word + __builtin_ctz(bits)].words[i];
    return sum;
}

static void make_powers(void) {
    for (int bit = 0; bit < BITS; bit++) {
        powers[0][bit].words[bit / 32] = 1u << bit % 32;
        emu_xorwow_next(&powers[0][bit]);
    }
    for (int power = 1; power < POWERS; power++)
        for (int bit = 0; bit < BITS; bit++)
            powers[power][bit] = apply(power - 1, powers[power - 1][bit]);
}

// Marsaglia's starting state, stirred with cuRAND's constants.
EmuXorwow emu_xorwow_seed(unsigned long long seed) {
    const unsigned low = ((unsigned)seed ^ 0xAAD26B49) * 1099087573u,
                   high = ((unsigned)(seed >> 32) ^ 0xF7DCEFDD) * 2591861531u;
    return (EmuXorwow){
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
}

EmuXorwow emu_xorwow_skip(EmuXorwow state, unsigned long long sequences,
                          unsigned long long numbers) {
    static pthread_once_t made = PTHREAD_ONCE_INIT;
    if (sequences || numbers) pthread_once(&made, make_powers);
    state.weyl += 362437 * (unsigned)numbers;
    for (; sequences; sequences &= sequences - 1)
        state = apply(SEQUENCE_POWER + __builtin_ctzll(sequences), state);
    for (; numbers; numbers &= numbers - 1)
        state = apply(__builtin_ctzll(numbers), state);
    return state;
}
