#pragma once

#include "server/cli/options.h"

// Each command prints its result and returns the exit status, or throws UserError.
namespace tensorls::server {

inline constexpr int kExitClean = 0, kExitFaultFound = 1, kExitFailure = 2;

int run_command(const CheckOptions& options);
int run_command(const ShapesOptions& options);
int run_command(const SummaryOptions& options);
int run_command(const EvalOptions& options);
int run_command(const RuleOptions& options);

}  // namespace tensorls::server
