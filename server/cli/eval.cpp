#include "server/cli/commands.h"
#include "server/user_error.h"

namespace tensorls::server {

int run_command(const EvalOptions& /*options*/) { throw UserError("`eval` is not implemented"); }

}  // namespace tensorls::server
