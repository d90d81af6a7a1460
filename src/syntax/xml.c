/* XML read as a stream of events, with expat. */
#include "syntax/xml.h"

#include <expat.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "syntax/xml_plain.h"

struct gk_xml {
    XML_Parser parser;
    const gk_xml_handlers *handlers;
    void *context;
    gk_diag *diag;
    gk_locator locator;
    const char *start; /* what expat was given */
    int depth;
    gk_status status; /* expat may send a few more events after it is told to stop */
    /* What the quick reader has already handed over. */
    size_t tags_to_skip;
    const char *text_start; /* NULL when it has handed over nothing */
};

/* The standard allows nothing before the declaration, but files often have a blank line there. */
const char *gk_xml_find_encoding(const char *text)
{
    const char *start = gk_skip_blanks(text);
    const char *word = gk_starts_with(start, "<?xml") ? strstr(start, "encoding") : NULL;
    if (!word || word >= start + strcspn(start, ">"))
        return NULL;
    word += strlen("encoding");
    return word + strspn(word, " \t\r\n=\"'");
}

gk_status gk_xml_decode(gk_buffer *text, const char *encoding, const char *file, const char *advice,
                        gk_diag *diag)
{
    const char *name = encoding ? NULL : gk_xml_find_encoding(gk_buffer_text(text));
    gk_declared declared = gk_encoding_declared(name ? name : "");
    if (declared.name[0]) {
        encoding = declared.name;
        GK_TRY(gk_encoding_check(encoding, (gk_place){.file = file, .line = 1}, diag));
    }
    return gk_text_decode(text, encoding, file, advice, diag);
}

const char *gk_xml_at(const gk_xml *xml)
{
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    return xml->start + GK_MAX(index, 0);
}

const char *gk_xml_after(const gk_xml *xml)
{
    return gk_xml_at(xml) + XML_GetCurrentByteCount(xml->parser);
}

gk_place gk_xml_place(gk_xml *xml)
{
    return gk_locate(&xml->locator, gk_xml_at(xml));
}

int gk_xml_depth(const gk_xml *xml)
{
    return xml->depth;
}

const char *gk_xml_local_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

const char *gk_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (gk_equal(attributes[0], name))
            return attributes[1];
    return NULL;
}

static void set_status(gk_xml *xml, gk_status status)
{
    xml->status = status;
    if (status != GK_OK)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void XMLCALL on_open(void *user, const XML_Char *name, const XML_Char **attributes)
{
    gk_xml *xml = user;
    if (xml->status != GK_OK)
        return;
    if (xml->tags_to_skip)
        xml->tags_to_skip--;
    else if (xml->depth == GK_MAX_FILE_DEPTH)
        set_status(xml, gk_error(xml->diag, gk_xml_place(xml), "limit",
                                 "elements are nested deeper than the limit of %d levels",
                                 GK_MAX_FILE_DEPTH));
    else if (xml->handlers->open)
        set_status(xml, xml->handlers->open(xml->context, xml, name, attributes));
    xml->depth++;
}

static void XMLCALL on_close(void *user, const XML_Char *name)
{
    gk_xml *xml = user;
    xml->depth--;
    if (xml->tags_to_skip)
        xml->tags_to_skip--;
    else if (xml->status == GK_OK && xml->handlers->close)
        set_status(xml, xml->handlers->close(xml->context, xml, name));
}

static void XMLCALL on_text(void *user, const XML_Char *text, int size)
{
    gk_xml *xml = user;
    if (xml->status == GK_OK && (!xml->text_start || gk_xml_at(xml) >= xml->text_start))
        set_status(xml, xml->handlers->text(xml->context, xml, text, (size_t)size));
}

static void refuse_entity(gk_xml *xml, const char *name)
{
    if (xml->status == GK_OK)
        set_status(
            xml,
            gk_error(
                xml->diag, gk_xml_place(xml), "bad-xml",
                "the entity \"%s\" is outside this file, and is not read; replace it with its text",
                name));
}

static void XMLCALL on_skipped_entity(void *user, const XML_Char *name, int is_parameter)
{
    if (!is_parameter)
        refuse_entity(user, name);
}

static int XMLCALL on_external_entity(XML_Parser parser, const XML_Char *context,
                                      const XML_Char *base, const XML_Char *system_id,
                                      const XML_Char *public_id)
{
    (void)context, (void)base, (void)public_id;
    refuse_entity(XML_GetUserData(parser), system_id);
    return XML_STATUS_ERROR;
}

/* A clause to follow expat's own words for the error, or "". */
static const char *hint_for(enum XML_Error error)
{
    switch (error) {
    case XML_ERROR_INVALID_TOKEN:
        return "; in text, write & as &amp; and < as &lt;";
    case XML_ERROR_UNDEFINED_ENTITY:
        return "; write the character itself, or its number as in &#160;";
    case XML_ERROR_TAG_MISMATCH:
        return "; close each inner element before this one, as in <b>text</b> or <br/>";
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
        return "; the file ends too early, so check that all of it was saved";
    default:
        return "";
    }
}

/* Nobody edits the parts of an archive by hand, so those need no hint. */
static gk_status report_failure(gk_xml *xml, bool with_hint)
{
    enum XML_Error error = XML_GetErrorCode(xml->parser);
    if (error == XML_ERROR_NO_MEMORY)
        return GK_NO_MEMORY;
    const char *advice = xml->handlers->advice;
    return gk_error(xml->diag, gk_xml_place(xml), "bad-xml", "this is not valid XML: %s%s%s%s",
                    XML_ErrorString(error), with_hint ? hint_for(error) : "", advice ? "; " : "",
                    advice ? advice : "");
}

static void set_handlers(gk_xml *xml)
{
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_open, on_close);
    XML_SetCharacterDataHandler(xml->parser, xml->handlers->text ? on_text : NULL);
    XML_SetSkippedEntityHandler(xml->parser, on_skipped_entity);
    XML_SetExternalEntityRefHandler(xml->parser, on_external_entity);
}

gk_status gk_xml_read(const gk_buffer *text, const char *file, const gk_xml_handlers *handlers,
                      void *context, gk_diag *diag)
{
    const char *bytes = gk_buffer_text(text);
    gk_xml xml = {
        .parser = XML_ParserCreate("UTF-8"), /* overrides the declaration */
        .handlers = handlers,
        .context = context,
        .diag = diag,
        .locator = {.text = bytes, .place.file = file},
        .start = gk_skip_blanks(bytes),
    };
    if (!xml.parser)
        return GK_NO_MEMORY;
    set_handlers(&xml);
    /* Decoding at most triples GK_MAX_FILE_BYTES, so the size fits. */
    int size = (int)(bytes + text->size - xml.start);
    if (XML_Parse(xml.parser, xml.start, size, XML_TRUE) != XML_STATUS_OK && xml.status == GK_OK)
        xml.status = report_failure(&xml, true);
    XML_ParserFree(xml.parser);
    return xml.status;
}

static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    gk_xml *xml = user;
    set_status(xml,
               gk_error(xml->diag, gk_xml_place(xml), "bad-xml", "a DOCTYPE is not allowed here"));
}

static gk_status read_room(gk_xml *xml, char *room, size_t size)
{
    room[size] = '\0';
    gk_plain_xml plain = {
        .handlers = xml->handlers, .context = xml->context, .xml = xml, .depth = &xml->depth};
    GK_TRY(gk_plain_xml_read(&plain, room, size));
    if (plain.is_done)
        return GK_OK;
    xml->depth = 0;
    xml->tags_to_skip = plain.tag_count;
    xml->text_start = plain.tag_count ? plain.at : NULL;
    if (XML_ParseBuffer(xml->parser, (int)size, XML_TRUE) != XML_STATUS_OK && xml->status == GK_OK)
        return report_failure(xml, false);
    return xml->status;
}

gk_status gk_xml_read_source(gk_xml_source source, const gk_xml_handlers *handlers, void *context,
                             gk_diag *diag)
{
    gk_xml xml = {
        .parser = XML_ParserCreate(NULL), .handlers = handlers, .context = context, .diag = diag};
    if (!xml.parser)
        return GK_NO_MEMORY;
    set_handlers(&xml);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    char *room = XML_GetBuffer(xml.parser, (int)source.size + 1);
    xml.start = room;
    xml.locator = (gk_locator){.text = room, .place.file = source.name};
    gk_status status = room ? source.fill(source.context, room) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = read_room(&xml, room, source.size);
    XML_ParserFree(xml.parser);
    return status;
}
