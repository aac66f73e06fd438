#include "query/evaluate/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace placegraph {
namespace {

constexpr double kZ = 1.959963984540054;

// The two-sided binomial test for `fewer` heads in `tosses` of a fair coin.
double BinomialPValue(uint64_t fewer, uint64_t tosses) {
  double log_term = -static_cast<double>(tosses) * std::log(2.0), sum = std::exp(log_term);
  for (uint64_t heads = 1; heads <= fewer; ++heads) {
    log_term += std::log(static_cast<double>(tosses - heads + 1) / static_cast<double>(heads));
    sum += std::exp(log_term);
  }
  return std::min(1.0, 2 * sum);
}

}  // namespace

Interval WilsonInterval(uint64_t right, uint64_t all) {
  const auto hits = static_cast<double>(right), trials = static_cast<double>(all);
  const double middle = hits + kZ * kZ / 2, scale = trials + kZ * kZ;
  const double spread = kZ * std::sqrt(hits * (trials - hits) / trials + kZ * kZ / 4);
  return {std::max(0.0, (middle - spread) / scale), std::min(1.0, (middle + spread) / scale)};
}

Comparison Compared(Evaluation first, Evaluation second, uint64_t only_first) {
  const uint64_t only_second = only_first + second.correct - first.correct;
  // Half a record is added to each of the four outcomes.
  const double records = static_cast<double>(first.records) + 2;
  const double gain = static_cast<double>(only_first) - static_cast<double>(only_second);
  const double discordant = static_cast<double>(only_first + only_second) + 1;
  const double spread = kZ * std::sqrt(discordant - gain * gain / records);
  const double difference = first.accuracy - second.accuracy;
  return {std::move(first),
          std::move(second),
          only_first,
          only_second,
          difference,
          {std::max(-1.0, (gain - spread) / records), std::min(1.0, (gain + spread) / records)},
          BinomialPValue(std::min(only_first, only_second), only_first + only_second)};
}

}  // namespace placegraph
