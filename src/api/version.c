#include "meander.h"

const char *meander_version(void) {
    return MD_VERSION;
}
