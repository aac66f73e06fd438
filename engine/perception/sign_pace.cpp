#include "engine/perception/sign_pace.hpp"

namespace placegraph {

const SignPace::Signs& SignPace::Update(double seconds,
                                        const std::function<std::vector<Sign>()>& read) {
  // A little under a fifth, since a camera's stamps jitter.
  constexpr double kSecondsBetweenReadings = 0.19;
  if (age_ && *age_ + seconds < kSecondsBetweenReadings) {
    *age_ += seconds;
    signs_.evidence = believed_;
  } else {
    signs_.evidence = signs_.in_view = read();
    age_ = 0;
  }
  std::vector<Answer::Event> unheard;
  const auto believed = watch_.Confirmed(signs_.evidence, seconds, unheard);
  believed_.assign(believed.begin(), believed.end());
  return signs_;
}

}  // namespace placegraph
