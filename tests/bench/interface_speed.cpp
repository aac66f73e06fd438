// Prints the seconds that one call takes in C++, for interfaces.py.
#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <functional>

#include "placegraph/map.hpp"
#include "placegraph/see.hpp"
#include "placegraph/session.hpp"

namespace {

using namespace placegraph;

// `call` takes a time in seconds, which is so much later each time that every frame is read.
double SecondsOf(int calls, const std::function<void(double)>& call) {
  call(0);
  const auto start = std::chrono::steady_clock::now();
  for (int i = 1; i <= calls; ++i) call(0.25 * i);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

double Time(const std::string& work, const std::string& file, int calls) {
  if (work == "route") {
    const Navigator map(Engine({.map = ReadMap(file)}));
    return SecondsOf(calls, [&](double) { map.FindRoute("start", "goal"); });
  }
  if (work == "photograph" || work == "frame") {
    const ImageEngine engine({.fast = true, .runtime = {.threads = 1}});
    if (work == "photograph") return SecondsOf(calls, [&](double) { engine.See(LoadImage(file)); });
    const Image image = LoadImage(file);
    Session session(engine);
    return SecondsOf(calls, [&](double t) { session.See(image, t); });
  }
  std::vector<Object> objects;
  std::ifstream names(file);
  for (std::string name; std::getline(names, name);) objects.push_back({name});
  if (work == "list") {
    const Engine engine;
    return SecondsOf(calls, [&](double) { engine.Query(objects); });
  }
  Tracker tracker(Engine({.sensor = "coco"}));
  return SecondsOf(calls, [&](double t) { tracker.Update(objects, t); });
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 4) {
    fmt::print(stderr,
               "usage: interface_speed list|detections|photograph|frame|route FILE CALLS\n");
    return 2;
  }
  fmt::print("{}\n", Time(arguments[1], arguments[2], std::stoi(arguments[3])));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
