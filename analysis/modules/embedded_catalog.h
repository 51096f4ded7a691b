#pragma once

#include <span>
#include <string_view>

namespace tensorls {

struct CatalogFile {
  std::string_view path;  // `torch/nn/__init__.py`
  std::string_view text;
};

std::span<const CatalogFile> embedded_catalog();

}  // namespace tensorls
