#include "effect/model.hpp"

#include <algorithm>

namespace mote {

bool Action::may_write(const std::string& attribute) const {
  if (!module) return std::ranges::count(arguments, attribute, &NamedValue::name) > 0;
  return module->returns == Module::Returns::particle &&
         (module->builds_particles || module->assigns.contains(attribute));
}

bool may_write(const std::vector<Action>& actions, const std::string& attribute) {
  return std::ranges::any_of(actions, [&](const Action& action) { return action.may_write(attribute); });
}

}  // namespace mote
