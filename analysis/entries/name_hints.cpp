#include "analysis/entries/name_hints.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

struct Custom {
  NameHint hint;
  std::string_view first_words;  // Of a name of several words.
  std::string_view last_words;
};

constexpr std::array kCustoms{
    Custom{NameHint::Flag, "is use has return with output_all do",
           "training train deterministic causal flag"},
    Custom{
        NameHint::Size, "n num d dim max",
        "dim size len length channels channel ch chs chans planes heads depth width height classes n d H W "
        "stride offset rank"},
    Custom{NameHint::Settings, "", "config cfg conf args hparams opt opts options settings"},
    Custom{NameHint::Mask, "", "mask masks"},
    Custom{NameHint::Labels, "", "label labels target targets"},
    Custom{NameHint::Indices, "", "ids idx index indices tokens positions"},
    Custom{NameHint::Vector, "", "t time timestep timesteps sigma sigmas lengths lens"},
    Custom{NameHint::Image, "pixel", "image images img imgs"},
    Custom{
        NameHint::Tensor, "x",
        "x y z input inputs tensor states q k v query key value logits features feat emb embeds embeddings "
        "context memory scores"},
};

bool mentions_any(std::string_view code, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(
      pieces, [&](std::string_view piece) { return code.find(piece) != std::string_view::npos; });
}

int likeliest_rank(std::string_view code, bool file_speaks_of_sequences) {
  if (mentions_any(code, {"Conv3", "Norm3", "Pool3", "conv3d"})) return 5;
  if (mentions_any(code, {"Conv2", "Norm2", "Pool2", "conv2d", "Conv("})) return 4;
  return file_speaks_of_sequences || mentions_any(code, {"Conv1", "conv1d"}) ? 3 : 2;
}

}  // namespace

NameHint hint_of(std::string_view parameter) {
  const std::size_t cut = parameter.find('_');
  const std::string_view first = cut == std::string_view::npos ? "" : parameter.substr(0, cut);
  const std::string_view last = parameter.substr(parameter.rfind('_') + 1);
  const auto* custom = std::ranges::find_if(kCustoms, [&](const Custom& each) {
    return has_word(each.first_words, first) || has_word(each.last_words, last);
  });
  return custom != kCustoms.end() ? custom->hint : NameHint::None;
}

bool names_settings_class(std::string_view name) {
  constexpr std::array<std::string_view, 7> kEndings{"Config",  "Cfg",      "Args",      "Params",
                                                     "Options", "Settings", "Dimensions"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

bool speaks_of_sequences(std::string_view code) {
  return mentions_any(code, {"ttention", "attend", "attn", "seq_len", "token", "Transformer", "LSTM", "GRU",
                             "RNN", "LayerNorm", "RMSNorm"});
}

std::vector<int> likely_ranks(std::string_view code, bool file_speaks_of_sequences) {
  std::vector<int> ranks{3, 4, 2, 5, 1};
  const auto first = std::ranges::find(ranks, likeliest_rank(code, file_speaks_of_sequences));
  std::rotate(ranks.begin(), first, first + 1);
  return ranks;
}

}  // namespace tensorls
