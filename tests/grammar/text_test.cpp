#include <gtest/gtest.h>

#include <thread>

#include "grammar/name.h"
#include "grammar/source_text.h"

namespace tensorls {
namespace {

TEST(Name, IsEqualForEqualText) {
  EXPECT_EQ(Name("forward"), "forward"_name);
  EXPECT_NE(Name("forward"), Name("Forward"));
  EXPECT_EQ(Name(""), Name());
  EXPECT_EQ(Name(std::string_view("a\0b", 3)).text().size(), 3);
}

TEST(Name, ThreadsAgreeWhileTheTableGrows) {
  std::vector<std::vector<Name>> names(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(names.size());
    for (auto& own : names) {
      threads.emplace_back([&own] {
        for (int index = 0; index < 40'000; ++index) own.emplace_back(std::to_string(index));
      });
    }
  }
  for (const auto& own : names) EXPECT_TRUE(own == names[0]);
  EXPECT_EQ(names[0][39'999].text(), "39999");
}

TEST(SourceText, KnowsEveryLineEnding) {
  const SourceText source("a\nbb\r\nc\rd\n");
  ASSERT_EQ(source.line_count(), 5);
  EXPECT_EQ(source.slice(source.line_range(1)), "bb");
  EXPECT_EQ(source.slice(source.line_range(2)), "c");
  EXPECT_EQ(source.slice(source.line_range(4)), "");
  EXPECT_EQ(source.position(8, ColumnUnit::Utf8), (Position{3, 0}));
}

TEST(SourceText, CountsColumnsInEachUnit) {
  const SourceText source("é🔥x");
  for (const auto& [unit, column] :
       {std::pair{ColumnUnit::Utf8, 6U}, {ColumnUnit::Utf16, 3U}, {ColumnUnit::Utf32, 2U}}) {
    EXPECT_EQ(source.position(6, unit), (Position{0, column}));
    EXPECT_EQ(source.offset({0, column}, unit), 6);
  }
}

TEST(SourceText, ClampsPositions) {
  const SourceText source("🔥\r\nb");
  EXPECT_EQ(source.offset({0, 99}, ColumnUnit::Utf16), 4);
  EXPECT_EQ(source.offset({9, 0}, ColumnUnit::Utf16), 7);
  EXPECT_EQ(source.offset({0, 1}, ColumnUnit::Utf16), 0);
  EXPECT_EQ(source.offset({0, 2}, ColumnUnit::Utf8), 0);
}

TEST(DecodeSource, GivesUtf8WithoutAMark) {
  EXPECT_EQ(decode_source("\xEF\xBB\xBFx = 'é'").text, "x = 'é'");
  EXPECT_EQ(decode_source("# -*- coding: latin-1 -*-\n'\xF6'").text, "# -*- coding: latin-1 -*-\n'ö'");
  EXPECT_EQ(decode_source("#!python\r# coding=cp1252\r\x80").text, "#!python\r# coding=cp1252\r€");
  for (const std::string name :
       {"iso-8859-15", "iso8859_1", "windows-1252", "koi8-r", "gbk", "shift_jis", "euc-kr"}) {
    EXPECT_EQ(decode_source("# coding: " + name + "\n\xB0\xA1").failure, std::nullopt) << name;
  }
}

TEST(DecodeSource, NamesTheCauseOfAFailure) {
  EXPECT_EQ(decode_source("x\n'\xF6'").failure, "line 2 is not valid UTF-8");
  EXPECT_EQ(decode_source("x\n# coding: latin-1\n'\xF6'").failure, "line 3 is not valid UTF-8");
  EXPECT_EQ(decode_source("# coding: klingon\n'\xF6'").failure, "unknown encoding 'klingon'");
  EXPECT_EQ(decode_source(std::string("a\0b", 3)).failure, "the file is binary: it contains a null byte");
  EXPECT_NE(decode_source("\xFF\xFEx").failure.value_or("").find("UTF-16"), std::string::npos);
}

}  // namespace
}  // namespace tensorls
