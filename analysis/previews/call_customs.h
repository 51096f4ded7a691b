#pragma once

#include <string_view>

// What the name of a call says of its effects, for code that is not read. `dotted` is the whole name as
// imported, such as "numpy.random.seed"; `name` is the last part.
namespace tensorls::previews {

enum Generators : unsigned char { kPythonRandom = 1, kNumPyRandom = 2, kFrameworkRandom = 4, kAllRandom = 7 };

// A framework, or a package of the standard library: its functions change no argument unless they say so.
bool is_familiar_package(std::string_view package);
bool only_reports(std::string_view dotted);  // Logs, plots or waits.
unsigned generators_seeded(std::string_view dotted);
unsigned generators_drawn(std::string_view dotted);
bool has_random_layers(std::string_view code);
bool sets_mode(std::string_view dotted);
bool writes_files(std::string_view name);
bool reads_files(std::string_view name);
bool reads_gradients(std::string_view name);
bool works_in_place(std::string_view name);
int output_place(std::string_view dotted);        // Where `out` may be passed by position, or -1.
bool may_return_argument(std::string_view name);  // Or a view of it.
bool makes_stream(std::string_view name);         // Any use of the result may advance it.
bool sees_all_variables(std::string_view builtin);

// Of methods.
bool only_reads_receiver(std::string_view name);
bool converts_receiver(std::string_view name);  // A layer in place, and a tensor into a new one.
bool computes_new_value(std::string_view name);
bool changes_container(std::string_view name);
bool keeps_arguments(std::string_view name);

bool is_plain_attribute(std::string_view name);
bool names_settings(std::string_view variable);

}  // namespace tensorls::previews
