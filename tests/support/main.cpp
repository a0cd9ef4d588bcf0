#define DOCTEST_CONFIG_IMPLEMENT
#include <cstdlib>

#include <doctest/doctest.h>

int main(int argc, char** argv) {
  // Property tests draw the same cases every time, unless RC_PARAMS says otherwise.
  setenv("RC_PARAMS", "seed=1", 0);  // NOLINT(concurrency-mt-unsafe)
  return doctest::Context(argc, argv).run();
}
