#include "analysis/previews/call_customs.h"

#include <algorithm>
#include <initializer_list>

#include "analysis/modules/source_finder.h"
#include "analysis/modules/text_search.h"

namespace tensorls::previews {
namespace {

using Pieces = std::initializer_list<std::string_view>;

std::string_view package_of(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }
std::string_view name_of(std::string_view dotted) { return dotted.substr(dotted.rfind('.') + 1); }

bool mentions(std::string_view text, Pieces pieces) {
  return std::ranges::any_of(pieces, [&](std::string_view piece) { return text.find(piece) != text.npos; });
}

bool starts_with_any(std::string_view text, Pieces pieces) {
  return std::ranges::any_of(pieces, [&](std::string_view piece) { return text.starts_with(piece); });
}

unsigned generators_of(std::string_view dotted) {
  const std::string_view package = package_of(dotted);
  if (package == "random") return kPythonRandom;
  if (has_word("numpy scipy sklearn pandas", package)) return kNumPyRandom;
  return has_word("torch paddle", package) ? kFrameworkRandom : kAllRandom;
}

}  // namespace

bool is_familiar_package(std::string_view package) {
  return is_standard_library(package) ||
         has_word(
             "builtins torch numpy jax tensorflow keras paddle flax equinox optax einops chex jaxtyping "
             "scipy tqdm",
             package);
}

bool only_reports(std::string_view dotted) {
  return has_word("logging matplotlib seaborn wandb mlflow pprint warnings gc", package_of(dotted)) ||
         mentions(dotted, {".testing.", ".summary.", ".debug.", ".debugging.assert", "sys.std"}) ||
         has_word("print sleep synchronize empty_cache barrier exit quit isinstance len", name_of(dotted));
}

unsigned generators_seeded(std::string_view dotted) {
  const std::string_view name = name_of(dotted);
  const bool seeds = (mentions(name, {"seed"}) && name != "initial_seed") ||
                     has_word("set_rng_state set_state setstate", name);
  return seeds ? generators_of(dotted) : 0;
}

unsigned generators_drawn(std::string_view dotted) {
  const std::string_view package = package_of(dotted);
  const std::string_view name = name_of(dotted);
  if (has_word("jax flax equinox optax", package) || has_word("default_rng RandomState Generator", name))
    return 0;
  const bool is_layer = mentions(dotted, {".nn.", "keras."}) && !name.empty() && name[0] >= 'A' &&
                        name[0] <= 'Z' && !name.ends_with("Loss");
  const bool draws = is_layer || mentions(dotted, {"rand", ".init.", ".stats.", "rng_state"}) ||
                     mentions(name, {"normal", "uniform", "dropout", "bernoulli", "multinomial", "poisson",
                                     "sample", "shuffle", "gumbel", "rrelu", "lowrank", "exponential_",
                                     "reset_parameters", "cauchy_", "geometric_"}) ||
                     name == "fit";
  return draws && name != "normalize" ? generators_of(dotted) : 0;
}

bool has_random_layers(std::string_view code) {
  return mentions(code, {"ropout", "drop_path", "Random", "RReLU", "Transformer", "Lazy", "keras", "Noise"});
}

bool sets_mode(std::string_view dotted) {
  const std::string_view name = name_of(dotted);
  if (starts_with_any(dotted,
                      {"sys.path.", "sys.argv.", "sys.modules.", "os.environ.", "site.", "jax.config."}))
    return true;
  return starts_with_any(name, {"set_", "use_", "enable", "disable", "register", "experimental_", "init_",
                                "initialize", "configure", "install", "seterr", "setrecursion"}) ||
         has_word(
             "chdir putenv clear_session load_dotenv setup config_update run_functions_eagerly "
             "filterwarnings simplefilter import_module",
             name);
}

bool writes_files(std::string_view name) {
  return starts_with_any(name, {"save", "write", "download", "extract", "copyfile", "copytree"}) ||
         has_word(
             "dump makedirs mkdir to_csv to_parquet tofile system check_call urlretrieve rename rmtree "
             "unlink touch export close flush imwrite",
             name);
}

bool reads_files(std::string_view name) {
  return starts_with_any(name, {"load", "read", "from_pretrained", "fromfile", "restore"}) ||
         has_word(
             "open exists isfile isdir is_file listdir glob iterdir memmap genfromtxt imread getsize File",
             name);
}

bool reads_gradients(std::string_view name) {
  return name == "step" || name == "minimize" ||
         (mentions(name, {"grad"}) && !mentions(name, {"no_grad", "requires_grad", "zero_grad", "_enabled"}));
}

bool works_in_place(std::string_view name) {
  return (name.ends_with('_') && !name.ends_with("__")) || starts_with_any(name, {"assign", "heap"}) ||
         has_word("shuffle copyto fill_diagonal setattr delattr next set_value __setitem__", name);
}

int output_place(std::string_view dotted) {
  if (!dotted.starts_with("numpy.")) return -1;
  const std::string_view name = name_of(dotted);
  if (name == "clip") return 3;
  if (has_word(
          "add subtract multiply divide true_divide floor_divide power mod remainder fmod maximum minimum "
          "fmax fmin hypot arctan2 copysign logaddexp matmul dot outer logical_and logical_or logical_xor "
          "bitwise_and bitwise_or bitwise_xor left_shift right_shift equal not_equal less less_equal "
          "greater greater_equal round concatenate stack",
          name))
    return 2;
  const bool is_unary = has_word(
      "negative positive abs absolute fabs sign sqrt cbrt square reciprocal exp exp2 expm1 "
      "log log2 log10 log1p sin cos tan arcsin arccos arctan sinh cosh tanh floor ceil rint trunc conj "
      "conjugate invert logical_not isnan isinf isfinite deg2rad rad2deg",
      name);
  return is_unary ? 1 : -1;
}

bool may_return_argument(std::string_view name) {
  return works_in_place(name) ||
         starts_with_any(name, {"as", "atleast", "view", "from", "broadcast", "expand", "swap", "move"}) ||
         mentions(name, {"split", "squeeze", "flatten", "transpose", "contiguous", "dropout"}) ||
         has_word(
             "reshape ravel permute t narrow select chunk unbind unfold diagonal diag detach numpy real "
             "imag flip fliplr flipud rot90 rearrange Parameter getattr max min cast compile script "
             "to cpu cuda float double half long int bool type type_as conj sliding_window_view",
             name);
}

bool makes_stream(std::string_view name) {
  return has_word(
      "iter zip map filter enumerate reversed open cycle count chain islice default_rng "
      "RandomState Generator Random Rngs SeedGenerator from_seed PRNGSequence as_numpy_iterator "
      "StringIO BytesIO reader defaultdict",
      name);
}

bool sees_all_variables(std::string_view builtin) { return has_word("exec eval globals locals", builtin); }

bool computes_new_value(std::string_view name) {
  return has_word(
      "item tolist clone size dim numel sum mean std var argmax argmin abs sqrt exp log pow eq "
      "norm any all softmax log_softmax sigmoid astype format join startswith endswith count",
      name);
}

bool only_reads_receiver(std::string_view name) {
  return computes_new_value(name) ||
         has_word(
             "parameters named_parameters buffers named_buffers modules named_modules children "
             "named_children state_dict get_weights summary count_params items keys values get copy "
             "index view view_as reshape permute transpose squeeze unsqueeze flatten contiguous detach "
             "numpy max min split chunk expand",
             name);
}

bool converts_receiver(std::string_view name) {
  return has_word("to cpu cuda float double half bfloat16 long type", name);
}

bool changes_container(std::string_view name) {
  return has_word(
      "append appendleft extend insert pop popleft remove clear sort reverse setdefault "
      "add_scalar add_scalars set_postfix set_description info debug warning plot scatter imshow",
      name);
}

bool keeps_arguments(std::string_view name) {
  return starts_with_any(name, {"append", "add", "register", "set", "attach"}) ||
         has_word("extend insert update put push compile watch", name);
}

bool is_plain_attribute(std::string_view name) { return has_word("shape dtype device ndim size", name); }

bool names_settings(std::string_view variable) {
  return has_word("args config cfg conf hparams FLAGS device dtype", variable);
}

}  // namespace tensorls::previews
