#include "server/cli/commands.h"
#include "server/cli/terminal.h"
#include "server/lsp/server.h"
#include "server/system/process.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

struct CommandRunner {
  int operator()(const Information& information) const {
    write_output(information.text);
    return kExitClean;
  }
  int operator()(const ServerOptions& options) const { run_language_server(options); }
  int operator()(const auto& options) const { return run_command(options); }
};

}  // namespace
}  // namespace tensorls::server

int main(int argument_count, char** arguments) {
  using namespace tensorls::server;
  try {
    return std::visit(CommandRunner{}, parse_command_line(argument_count, arguments));
  } catch (const UserError& error) {
    write_error_line(printable(error.what()));
  } catch (const std::exception& error) {
    write_error_line("internal error: " + printable(error.what()));
  }
  return kExitFailure;
}
