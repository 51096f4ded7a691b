#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace tensorls {

// An interned string. Ids depend on thread timing, so nothing may be ordered by them.
class Name {
 public:
  constexpr Name() = default;  // The empty string.
  explicit Name(std::string_view text);

  std::string_view text() const;
  std::string str() const { return std::string(text()); }
  constexpr std::uint32_t id() const { return id_; }
  constexpr bool empty() const { return id_ == 0; }
  friend constexpr bool operator==(Name, Name) = default;

 private:
  std::uint32_t id_ = 0;
};

template <std::size_t Size>
struct NameLiteral {
  constexpr NameLiteral(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
  }
  char text[Size]{};
};

// "forward"_name interns its text once.
template <NameLiteral Literal>
Name operator""_name() {
  static const Name name(Literal.text);
  return name;
}

}  // namespace tensorls

template <>
struct std::hash<tensorls::Name> {
  std::size_t operator()(tensorls::Name name) const noexcept { return name.id(); }
};
