#include "analysis/rules/context.h"

#include "analysis/rules/shape.h"
#include "analysis/values/describe.h"

namespace tensorls::rules {

void Context::append(std::string& message, const Value& value) const {
  if (value.is(Kind::Str)) {
    message += value.text();
  } else {
    message += value.is_int() ? describe_size(world, value) : describe_briefly(world, value);
  }
}

void Context::append(std::string& message, const Shape& shape) const {
  message += describe_shape(world, shape.value(world));
}

std::string fill_message(const Context& context, std::string_view pattern, Values values) {
  std::string message;
  for (const Value& value : values) {
    const std::size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) break;
    message += context.say(pattern.substr(0, hole), value);
    pattern.remove_prefix(hole + 2);
  }
  return message.append(pattern);
}

}  // namespace tensorls::rules
