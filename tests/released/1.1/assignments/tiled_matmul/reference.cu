// The expected result, from the CPU. It adds in double, so the tolerance is all the answer's.
void matmul(const float *a, const float *b, float *c, int m, int n, int k) {
    for (int row = 0; row < m; row++) {
        for (int column = 0; column < n; column++) {
            double sum = 0;
            for (int i = 0; i < k; i++)
                sum += (double)a[row * k + i] * b[i * n + column];
            c[row * n + column] = (float)sum;
        }
    }
}
