#include "stylesheet_scanner.h"

STYLESHEET_SCANNER(less)
