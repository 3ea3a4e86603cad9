#include <sqlite3.h>

// Swift cannot call variadic functions.
static inline int photos_sqlite_set_option(sqlite3 *db, int option, int value) {
    return sqlite3_db_config(db, option, value, (int *)0);
}
