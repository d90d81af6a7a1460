/* Finding a key in a table. */
#include "config/table.h"

#include <string.h>

#include "base/text.h"

const char *gk_key_leaf(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

const char *gk_key_within(const gk_key *key, const char *section)
{
    size_t length = strlen(section);
    if (!length)
        return key->name;
    bool inside = gk_starts_with(key->name, section) && key->name[length] == '.';
    return inside ? key->name + length + 1 : NULL;
}

int gk_key_index(const gk_key_table *table, const char *section, const char *name)
{
    for (int i = 0; table->keys[i].name; i++) {
        const char *rest = gk_key_within(&table->keys[i], section);
        if (rest && gk_equal(rest, name))
            return i;
    }
    return -1;
}
