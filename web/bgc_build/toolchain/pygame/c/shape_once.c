/* Keeps the line of text that HarfBuzz shaped last. SDL_ttf.c includes this.
 *
 * To draw a line, SDL_ttf sizes it, measures it and sizes it again, and would shape it each time. Whatever changes a
 * font's glyphs or closes it calls Flush_Cache, which forgets the line.
 */

static struct {
    hb_buffer_t *buffer;
    const TTF_Font *font;
    char *text;
    hb_direction_t direction;
    hb_script_t script;
    int kerning;
} last;

static hb_buffer_t *shared_buffer(void)
{
    if (!last.buffer) {
        last.buffer = hb_buffer_create();
    }
    return last.buffer;
}

#define hb_buffer_create shared_buffer
#define hb_buffer_destroy(buffer)

/* Says whether the buffer holds another line than this, and if so empties it for this one. */
static int must_shape(const TTF_Font *font, const char *text, hb_direction_t direction, hb_script_t script)
{
    if (font == last.font && direction == last.direction && script == last.script &&
        font->allow_kerning == last.kerning && SDL_strcmp(text, last.text) == 0) {
        return 0;
    }
    SDL_free(last.text);
    last.text = SDL_strdup(text);
    last.font = last.text ? font : NULL;
    last.direction = direction;
    last.script = script;
    last.kerning = font->allow_kerning;
    hb_buffer_clear_contents(last.buffer);
    return 1;
}
