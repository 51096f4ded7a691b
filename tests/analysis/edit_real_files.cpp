// Usage: edit_real_files SITE_PACKAGES PACKAGE SEED EDITS FILE...
// Edits files of a copy of an installed package at random, and compares each result with a fresh analysis.

#include <gtest/gtest.h>

#include "tests/analysis/edit_session.h"

namespace tensorls {
namespace {

TEST(RealFiles, RandomEditsGiveFreshResults) {
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  ASSERT_GT(arguments.size(), 5U);
  const std::string root = "/p/" + arguments[2];
  const auto files = std::make_shared<MemoryFiles>();
  files->load(arguments[1] + "/" + arguments[2], root);
  std::vector<std::string> paths;
  for (std::size_t index = 5; index < arguments.size(); ++index)
    paths.push_back(root + "/" + arguments[index]);
  EditSession session(files, {.project = {"/p"}});
  edit_at_random(session, paths, static_cast<unsigned>(std::stoul(arguments[3])), std::stoi(arguments[4]));
}

}  // namespace
}  // namespace tensorls
