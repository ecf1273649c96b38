// cuRAND's three generators: Marsaglia's XORWOW, L'Ecuyer's MRG32k3a, and Salmon and others'
// Philox. The ways of seeding them are cuRAND's, so that the numbers are a GPU's.
#include <emu/random.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>

// ---- XORWOW. Five words shift along, and a sixth counts

enum { SHIFTED = 5, WEYL = 5, WEYL_STEP = 362437, BITS = 32 * SHIFTED };
enum { XORWOW_SEQUENCE_POWER = 67, XORWOW_POWERS = XORWOW_SEQUENCE_POWER + 64 };

static unsigned xorwow_next(unsigned *words) {
    const unsigned oldest = words[0] ^ words[0] >> 2, newest = words[4];
    memmove(words, words + 1, 4 * sizeof *words);
    words[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    return words[4] + (words[WEYL] += WEYL_STEP);
}

// A step is a linear map on 160 bits. powers[p][b] is where bit b alone goes in 2^p steps.
static EmuRandom powers[XORWOW_POWERS][BITS];

static EmuRandom apply(int power, EmuRandom state) {
    EmuRandom sum = {.words[WEYL] = state.words[WEYL]};
    for (int word = 0; word < SHIFTED; word++)
        for (unsigned bits = state.words[word]; bits; bits &= bits - 1)
            for (int i = 0; i < SHIFTED; i++)
                sum.words[i] ^= powers[power][32 * word + __builtin_ctz(bits)].words[i];
    return sum;
}

static void make_powers(void) {
    for (int bit = 0; bit < BITS; bit++) {
        powers[0][bit].words[bit / 32] = 1u << bit % 32;
        xorwow_next(powers[0][bit].words);
    }
    for (int power = 1; power < XORWOW_POWERS; power++)
        for (int bit = 0; bit < BITS; bit++)
            powers[power][bit] = apply(power - 1, powers[power - 1][bit]);
}

static void xorwow_skip(EmuRandom *state, uint64_t sequences, uint64_t numbers) {
    static pthread_once_t made = PTHREAD_ONCE_INIT;
    pthread_once(&made, make_powers);
    state->words[WEYL] += WEYL_STEP * (unsigned)numbers;
    for (; sequences; sequences &= sequences - 1)
        *state = apply(XORWOW_SEQUENCE_POWER + __builtin_ctzll(sequences), *state);
    for (; numbers; numbers &= numbers - 1)
        *state = apply(__builtin_ctzll(numbers), *state);
}

// ---- MRG32k3a. Two recurrences, each with its three latest values

enum { MRG_SEQUENCE_POWER = 76, MRG_POWERS = MRG_SEQUENCE_POWER + 64 };

static const uint64_t moduli[2] = {4294967087, 4294944443};
static const uint64_t factors[2][3] = {{4294967087 - 810728, 1403580, 0},
                                       {4294944443 - 1370589, 0, 527612}};

// steps[p][r] is the matrix that takes recurrence r on by 2^p steps.
static uint64_t steps[MRG_POWERS][2][3][3];

static unsigned dot(const uint64_t *row, const unsigned *values, uint64_t modulus) {
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += row[i] * values[i] % modulus;
    return (unsigned)(sum % modulus);
}

// From 1 to the first modulus.
static unsigned mrg_next(unsigned *words) {
    for (size_t r = 0; r < 2; r++) {
        const unsigned next = dot(factors[r], words + 3 * r, moduli[r]);
        memmove(words + 3 * r, words + 3 * r + 1, 2 * sizeof *words);
        words[3 * r + 2] = next;
    }
    return words[2] - words[5] + (words[2] <= words[5] ? (unsigned)moduli[0] : 0);
}

static void make_steps(void) {
    for (int r = 0; r < 2; r++) {
        steps[0][r][0][1] = steps[0][r][1][2] = 1;
        memcpy(steps[0][r][2], factors[r], sizeof factors[r]);
        for (int power = 1; power < MRG_POWERS; power++)
            for (int i = 0; i < 9; i++) {
                uint64_t(*half)[3] = steps[power - 1][r];
                const unsigned column[3] = {half[0][i % 3], half[1][i % 3], half[2][i % 3]};
                steps[power][r][i / 3][i % 3] = dot(half[i / 3], column, moduli[r]);
            }
    }
}

static void mrg_leap(EmuRandom *state, int first_power, uint64_t count) {
    static pthread_once_t made = PTHREAD_ONCE_INIT;
    pthread_once(&made, make_steps);
    for (; count; count &= count - 1) {
        const EmuRandom before = *state;
        for (size_t i = 0; i < 6; i++)
            state->words[i] = dot(steps[first_power + __builtin_ctzll(count)][i / 3][i % 3],
                                  before.words + i / 3 * 3, moduli[i / 3]);
    }
}

// ---- Philox. Ten rounds stir a counter of four words with a key of two, and give four numbers

enum { KEY = 4, USED = 6 };

static void philox_skip(unsigned *words, uint64_t sequences, uint64_t numbers) {
    unsigned __int128 counter;
    memcpy(&counter, words, sizeof counter);
    words[USED] += numbers % 4;
    counter += ((unsigned __int128)sequences << 64) + numbers / 4 + words[USED] / 4;
    words[USED] %= 4;
    memcpy(words, &counter, sizeof counter);
}

static unsigned philox_next(unsigned *words) {
    unsigned x[4] = {words[0], words[1], words[2], words[3]};
    for (unsigned round = 0; round < 10; round++) {
        const uint64_t low = 0xD2511F53ull * x[0], high = 0xCD9E8D57ull * x[2];
        x[0] = (unsigned)(high >> 32) ^ x[1] ^ (words[KEY] + round * 0x9E3779B9);
        x[1] = (unsigned)high;
        x[2] = (unsigned)(low >> 32) ^ x[3] ^ (words[KEY + 1] + round * 0xBB67AE85);
        x[3] = (unsigned)low;
    }
    const unsigned number = x[words[USED]];
    philox_skip(words, 0, 1);
    return number;
}

// ---- Any of them

EmuRandom emu_random_start(EmuGenerator kind, unsigned long long seed) {
    const unsigned low = (unsigned)seed, high = (unsigned)(seed >> 32);
    if (kind == EMU_PHILOX) return (EmuRandom){.words = {[KEY] = low, high}};
    if (kind == EMU_XORWOW) {
        const unsigned a = (low ^ 0xAAD26B49) * 1099087573u, b = (high ^ 0xF7DCEFDD) * 2591861531u;
        return (EmuRandom){{123456789 + a, 362436069 ^ a, 521288629 + b, 88675123 ^ b, 5783321 + a,
                            6615241 + a + b}};
    }
    EmuRandom state = {{0}};
    for (int i = 0; i < 6; i++) {
        const uint64_t stir = !seed ? 1 : i % 2 ? high ^ 0xAAAAAAAA : low ^ 0x55555555;
        state.words[i] = (unsigned)(12345 * stir % moduli[i / 3]);
    }
    return state;
}

void emu_random_skip(EmuGenerator kind, EmuRandom *state, unsigned long long sequences,
                     unsigned long long numbers) {
    if (!sequences && !numbers) return;
    if (kind == EMU_XORWOW) xorwow_skip(state, sequences, numbers);
    if (kind == EMU_PHILOX) philox_skip(state->words, sequences, numbers);
    if (kind != EMU_MRG32K3A) return;
    mrg_leap(state, MRG_SEQUENCE_POWER, sequences);
    mrg_leap(state, 0, numbers);
}

unsigned emu_random_bits(EmuGenerator kind, EmuRandom *state) {
    if (kind == EMU_MRG32K3A) return (unsigned)(mrg_next(state->words) * 1.000000048662);
    return kind == EMU_XORWOW ? xorwow_next(state->words) : philox_next(state->words);
}

double emu_random_uniform(EmuGenerator kind, EmuRandom *state, int is_wide) {
    if (kind == EMU_MRG32K3A) return mrg_next(state->words) * 2.3283065498378288e-10;
    const unsigned low = emu_random_bits(kind, state);
    if (!is_wide) return fmaf((float)low, 0x1p-32f, 0x1p-33f);
    return (double)(low ^ (uint64_t)emu_random_bits(kind, state) << 21) * 0x1p-53 + 0x1p-54;
}

double2 emu_random_normals(EmuGenerator kind, EmuRandom *state, int is_wide) {
    const double radial = emu_random_uniform(kind, state, is_wide),
                 radius = sqrt(-2 * log(is_wide ? radial : (float)radial)),
                 angle = 2 * M_PI * emu_random_uniform(kind, state, is_wide);
    return make_double2(radius * sin(angle), radius * cos(angle));
}
