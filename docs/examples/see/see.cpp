// Names the room in a photograph.
#include <iostream>
#include <placegraph/see.hpp>

int main(int argc, char** argv) try {
  const placegraph::ImageEngine engine({.models = {.download = true}});
  for (int i = 1; i < argc; ++i)
    std::cout << engine.See(placegraph::LoadImage(argv[i])).answer.scene << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
