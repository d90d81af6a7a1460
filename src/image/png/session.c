/* Calling libpng to read, and turning its failures into statuses. */
#include "image/png/session.h"

#include <stdio.h>
#include <stdlib.h>

static void fail(png_structp png, png_const_charp cause)
{
    gk_png_session *session = png_get_error_ptr(png);
    snprintf(session->cause, sizeof session->cause, "%s", cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp cause)
{
    (void)png;
    (void)cause;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    gk_png_session *session = png_get_mem_ptr(png);
    void *memory = malloc(size);
    session->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    free(memory);
}

gk_status gk_png_session_open(gk_png_session *session)
{
    *session = (gk_png_session){0};
    session->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, session, fail, ignore_warning,
                                            session, allocate, release);
    session->info = png_create_info_struct(session->png);
    return session->info ? GK_OK : GK_NO_MEMORY;
}

void gk_png_session_close(gk_png_session *session)
{
    png_destroy_read_struct(&session->png, &session->info, NULL);
}

gk_status gk_png_session_run(gk_png_session *session, gk_status (*work)(void *context),
                             void *context)
{
    if (setjmp(png_jmpbuf(session->png)))
        return session->out_of_memory ? GK_NO_MEMORY : GK_BAD_INPUT;
    gk_status status = work(context);
    return session->out_of_memory ? GK_NO_MEMORY : status;
}
