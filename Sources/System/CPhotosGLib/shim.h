#include <glibconfig.h>
