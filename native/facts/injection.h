#pragma once

#include "facts/rules.h"

namespace canopy {

// Parses the text of each @inject node again as code (macro arguments, a type in a string), and puts that tree in
// place of the node's children.
Nodes withInjections(Nodes nodes, std::string_view source, const Rules& rules, Watchdog& watchdog);

}  // namespace canopy
