/* Any bytes give a tree within its limits or a diagnostic, and any text survives being quoted. */
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "syntax/yaml.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const gk_yaml_rules rules = {"a.yaml", .max_depth = 16, .max_nodes = 10000};

static size_t count_nodes(const gk_yaml_node *node, size_t depth)
{
    if (depth > rules.max_depth + 1)
        abort();
    size_t count = 1;
    for (size_t i = 0; i < node->count * (node->kind == GK_YAML_MAP ? 2 : 1); i++)
        count += count_nodes(&node->items[i], depth + 1);
    return count;
}

static void quote_and_read(const char *text, gk_arena *arena)
{
    gk_buffer quoted = {0};
    gk_yaml_add_scalar(&quoted, text);
    gk_yaml_node documents;
    if (gk_yaml_parse(quoted.bytes, quoted.size, &rules, arena, &(gk_diag){0}, &documents) !=
            GK_OK ||
        documents.count != 1 || strcmp(documents.items[0].text, text) != 0)
        abort();
    gk_buffer_free(&quoted);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gk_arena arena = {0};
    gk_diag diag = {0};
    gk_yaml_node documents;
    gk_status status = gk_yaml_parse((const char *)bytes, size, &rules, &arena, &diag, &documents);
    if ((status == GK_OK) != (diag.errors == 0) || count_nodes(&documents, 0) > rules.max_nodes + 1)
        abort();
    quote_and_read(gk_arena_copy(&arena, bytes, gk_utf8_check((const char *)bytes, size)), &arena);
    gk_arena_free(&arena);
    return 0;
}
