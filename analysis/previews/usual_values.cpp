#include "analysis/previews/usual_values.h"

#include <algorithm>
#include <array>
#include <string>

#include "analysis/modules/text_search.h"

namespace tensorls::previews {
namespace {

template <typename Value>
struct Custom {
  std::string_view names;
  std::string_view words;  // Any one of the name's words.
  Value value;
};

// The first that fits counts.
constexpr std::array<Custom<std::int64_t>, 13> kSizes{{
    {"layer_id offset start axis", "idx index padding pad shift", 0},
    {"groups", "stride dilation cardinality", 1},
    {"k ks", "kernel", 3},
    {"dim_head head_dim head_size d_head d_k d_v", "", 16},
    {"B N b bs nh nhead",
     "batch heads head depth layers layer blocks groups expansion factor ratio mult rep top", 2},
    {"in_chans channels nc input_nc", "", 3},
    {"", "patch window partition experts reduction rank", 4},
    {"", "vocab tokens embeddings ntoken", 100},
    {"", "classes labels class", 10},
    {"block_size", "max ctx", 64},
    {"T L S n", "seq len length steps frames", kUsualLength},
    {"H W", "image img height resolution", kUsualSide},
    {"d", "dim size channels ch chs planes features width hidden embd embed units state", kUsualWidth},
}};

constexpr std::array<Custom<std::string_view>, 11> kExpressions{{
    {"key rng_key prng_key", "rng", "invent.key()"},
    {"", "rngs", "invent.rngs()"},
    {"", "device", "invent.device"},
    {"", "dtype", "invent.dtype"},
    {"", "eps epsilon", "1e-05"},
    {"p lr", "dropout drop pdrop prob rate decay momentum std", "0.1"},
    {"", "theta", "10000.0"},
    {"", "scale scaling temperature alpha beta gamma ratio", "1.0"},
    {"", "bias is use has training train deterministic causal", "False"},
    {"", "name", "\"name\""},
    {"f", "fn func module net act activation", "invent.identity()"},
}};

bool has_any_word(std::string_view name, std::string_view words) {
  for (std::size_t begin = 0; begin < name.size();) {
    const std::size_t end = std::min(name.find_first_of("_[", begin), name.size());
    if (end > begin && has_word(words, name.substr(begin, end - begin))) return true;
    begin = end + 1;
  }
  return false;
}

template <typename Value, std::size_t Count>
std::optional<Value> look_up(const std::array<Custom<Value>, Count>& customs, std::string_view name) {
  for (const Custom<Value>& each : customs) {
    if (!name.empty() && (has_word(each.names, name) || has_any_word(name, each.words))) return each.value;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::int64_t> usual_size(std::string_view name) {
  return name.starts_with("depths") ? kUsualBatch : look_up(kSizes, name);
}

std::string_view usual_expression(std::string_view name) { return look_up(kExpressions, name).value_or(""); }

bool names_list_of_sizes(std::string_view name) {
  return has_any_word(name, "depths dims sizes widths strides shape") || name == "layers";
}

bool counts_layers(std::string_view name) {
  return name.ends_with("_layers") || name.ends_with("n_layer") || name == "depth";
}

bool is_model_width(std::string_view name) {
  return has_word("hidden_size n_embd d_model dim n_embed", name);
}

bool grows_with_width(std::string_view name) {
  return is_model_width(name) || name.ends_with("heads") || name.ends_with("n_head") ||
         has_any_word(name, "intermediate ffn ff inner");
}

}  // namespace tensorls::previews
