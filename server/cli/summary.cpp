#include "server/cli/commands.h"
#include "server/user_error.h"

namespace tensorls::server {

int run_command(const SummaryOptions& /*options*/) { throw UserError("`summary` is not implemented"); }

}  // namespace tensorls::server
