#pragma once

#include <stdexcept>

namespace tensorls::server {

// Something that the person running tensorls can put right. The message is one line, shown as it is.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tensorls::server
