// Follows a short walk through a home, and prints each place as it is entered.
#include <iostream>
#include <placegraph/placegraph.hpp>
#include <vector>

int main() try {
  // What a COCO detector reports, each for three seconds: a name, a count and a score.
  const std::vector<std::vector<placegraph::Object>> walk = {
      {{"couch", 1, 0.9F}, {"tv", 1, 0.8F}, {"remote", 1, 0.6F}},
      {},  // A blank wall.
      {{"oven", 1, 0.8F}, {"refrigerator", 1, 0.9F}, {"sink", 1, 0.7F}},
      {{"toilet", 1, 0.9F}, {"sink", 1, 0.8F}}};

  placegraph::Tracker tracker(placegraph::Engine({.sensor = "coco"}));
  int frame = 0;
  for (const auto& objects : walk) {
    for (int repeat = 0; repeat < 30; ++repeat) {
      const double seconds = frame++ / 10.0;
      for (const auto& event : tracker.Update(objects, seconds).events) {
        std::cout << seconds << " s: " << placegraph::ToText(event) << '\n';
      }
    }
  }
} catch (const placegraph::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
