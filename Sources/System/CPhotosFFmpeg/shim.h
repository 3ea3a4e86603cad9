#include <libavformat/version.h>
