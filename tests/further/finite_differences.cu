// Checks the CPU's backward passes, which the ladders trust, against their own forward passes.
#include <stdio.h>

#include <functional>
#include <numeric>

#include "../../further/train/reference.cuh"

static Doubles some_values(size_t count) {
    static unsigned state = 1;
    Doubles values(count);
    for (double &value : values)
        value = (state = state * 1664525 + 1013904223) / 2147483648.0 - 1;
    return values;
}

static double dot(const Doubles &a, const Doubles &b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Nudges every value in turn.
static void compare(const char *name, Doubles &values, const Doubles &gradients,
                    const std::function<double()> &loss) {
    const double NUDGE = 1e-5;
    int wrong = 0, not_zero = 0;
    for (size_t i = 0; i < values.size(); i++) {
        const double kept = values[i];
        values[i] = kept + NUDGE;
        const double higher = loss();
        values[i] = kept - NUDGE;
        const double slope = (higher - loss()) / (2 * NUDGE);
        values[i] = kept;
        wrong += !(fabs(slope - gradients[i]) < 1e-6);
        not_zero += fabs(slope) > 1e-4;
    }
    printf("%s: %d wrong, and %d not zero\n", name, wrong, not_zero);
}

static void check_norm() {
    enum { N = 7 };
    Doubles values = some_values(3 * N), gradients(3 * N), y(N); // x, the gain and the bias
    const Doubles dy = some_values(N);
    RowOnCpu(&values[0], N, 1e-5)
        .backward(&values[N], dy.data(), &gradients[0], &gradients[N], &gradients[2 * N]);
    compare("norm", values, gradients, [&] {
        RowOnCpu(&values[0], N, 1e-5).forward(&values[N], &values[2 * N], y.data());
        return dot(y, dy);
    });
}

static void check_attention(bool causal) {
    enum { LENGTH = 5, WIDTH = 4, EACH = LENGTH * WIDTH };
    Doubles values = some_values(3 * EACH), gradients(3 * EACH);
    const Doubles d_out = some_values(EACH);
    const HeadOnCpu head = {&values[0], &values[EACH], &values[2 * EACH], LENGTH, WIDTH, WIDTH,
                            WIDTH,      causal};
    head.backward(d_out.data(), &gradients[0], &gradients[EACH], &gradients[2 * EACH]);
    compare(causal ? "causal attention" : "attention", values, gradients, [&] {
        Doubles out(EACH);
        head.forward(out.data());
        return dot(out, d_out);
    });
}

static void check_model() {
    const Layout layout({2, 2, 8, 16, 11, 5, 1e-5f});
    const int text[] = {3, 7, 3, 10, 0, 7};
    Doubles weights = some_values(layout.count), gradients(layout.count);
    TextOnCpu once = {layout, weights.data(), text, 5};
    once.forward();
    once.backward(gradients.data());
    compare("model", weights, gradients, [&] {
        const Doubles losses = TextOnCpu{layout, weights.data(), text, 5}.forward();
        return std::accumulate(losses.begin(), losses.end(), 0.0);
    });
}

int main() {
    check_norm();
    check_attention(false);
    check_attention(true);
    check_model();
}
