// Prints the most float32 operations a second that one core does: independent multiply-adds that never leave registers.
#include <algorithm>
#include <cstdio>
#include <ctime>

using Vec = float __attribute__((vector_size(LANES * sizeof(float))));

// Enough to hide the latency of four pipes, and few enough for sixteen registers.
constexpr int kChains = 14;
constexpr int kSteps = 2'000'000;

volatile float opaque = 0.5F;

double Flops() {
  const Vec factor = opaque + Vec{};
  Vec sums[kChains];
  for (Vec& sum : sums) sum = opaque + Vec{};
  const std::clock_t start = std::clock();
  for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 14
    for (Vec& sum : sums) sum = sum * factor + factor;
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  Vec total{};
  for (const Vec& sum : sums) total += sum;
  for (int lane = 0; lane < LANES; ++lane) opaque = total[lane] / (2 * kChains);
  return 2.0 * LANES * kChains * kSteps / seconds;
}

int main() {
  double best = 0;
  for (int run = 0; run < 30; ++run) best = std::max(best, Flops());
  std::printf("%.0f\n", best);
}
