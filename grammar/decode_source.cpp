#include <iconv.h>

#include <algorithm>
#include <memory>

#include "grammar/characters.h"
#include "grammar/source_text.h"

namespace tensorls {
namespace {

using namespace grammar;

constexpr CharacterSet kEncodingCharacters(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-");

// PEP 263: a comment on one of the first two lines, with no code before it.
std::string_view declared_encoding(std::string_view bytes) {
  std::uint32_t offset = 0;
  for (int count = 0; count < 2; ++count) {
    const std::uint32_t begin = kBlanks.skip(bytes, offset);
    const std::uint32_t end = kLineBreaks.find(bytes, begin);
    const std::string_view line = bytes.substr(begin, end - begin);
    if (!line.empty() && line.front() != '#') break;
    const std::size_t mark = std::min(line.find("coding:"), line.find("coding="));
    if (mark != std::string_view::npos) {
      const std::uint32_t name = kBlanks.skip(line, static_cast<std::uint32_t>(mark) + 7);
      return line.substr(name, kEncodingCharacters.skip(line, name) - name);
    }
    offset = step_over(bytes, end);
  }
  return {};
}

// Python spells encodings in many ways; iconv knows them without punctuation.
std::string iconv_name(std::string_view encoding) {
  std::string name;
  for (const char c : encoding) {
    if (c != '-' && c != '_') name += to_lower(c);
  }
  if (name.empty() || name.starts_with("utf8")) return "UTF-8";
  if (name == "shiftjis") return "SJIS";
  if (name == "usascii") return "ASCII";
  if (name == "macroman") return "MACINTOSH";
  if (name.starts_with("windows")) return "CP" + name.substr(7);
  return name;
}

DecodedSource convert(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", iconv_name(encoding).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {{}, "unknown encoding '" + encoding + "'"};
  const std::size_t capacity = bytes.size() * 4;
  const auto buffer = std::make_unique_for_overwrite<char[]>(capacity);
  char* input = bytes.data();
  char* output = buffer.get();
  std::size_t input_left = bytes.size();
  std::size_t output_left = capacity;
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  std::string text(buffer.get(), output);
  if (input_left == 0) return {std::move(text), {}};
  return {{},
          "line " + std::to_string(SourceText(std::move(text)).line_count()) + " is not valid " + encoding};
}

}  // namespace

DecodedSource decode_source(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return {{}, "the file is saved as UTF-16, which Python cannot read; save it as UTF-8"};
  }
  if (bytes.find('\0') != std::string::npos) return {{}, "the file is binary: it contains a null byte"};
  const bool has_mark = bytes.starts_with(kByteOrderMark);
  if (has_mark) bytes.erase(0, kByteOrderMark.size());
  char all_bits = 0;
  for (const char c : bytes) all_bits = static_cast<char>(all_bits | c);
  if (is_ascii(all_bits)) return {std::move(bytes), {}};
  const std::string encoding(has_mark ? "" : declared_encoding(bytes));
  return convert(std::move(bytes), encoding.empty() ? "UTF-8" : encoding);
}

}  // namespace tensorls
