#include <iostream>
#include <vector>

#include "kernel.h"

int main() {
    std::vector<float> values = {4, 5};
    square_all(values.data(), 2);
    std::cout << values[0] << ' ' << values[1] << '\n';
}
