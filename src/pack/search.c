/* The search for the fewest and smallest pages, by passes at one size after another. */
#include "pack/search.h"

#include <stdlib.h>

enum {
    SIDES = 15, /* the powers of two up to GK_MAX_SIDE */
    WIDTHS = 64 /* tried on either side of the likely one */
};

typedef struct search {
    const gk_pack_input *input;
    gk_result *best;
    gk_strategy strategy;
    gk_pack_rules rules; /* the input's, with the strategy's choices */
    gk_queue queue;
    gk_bin_placement *placements;
    int64_t steps, step_limit;
    int64_t spare_until; /* optional passes stop at this number of steps */
    gk_status status;    /* after a failure it stays set, and every loop ends */
} search;

static int compare_pages(const void *a, const void *b)
{
    return gk_compare_pages(*(const gk_size *)a, *(const gk_size *)b);
}

bool gk_result_is_better(const gk_result *a, const gk_result *b)
{
    if (a->pages == 0 || b->pages == 0)
        return a->pages > 0;
    return a->pages != b->pages ? a->pages < b->pages : gk_compare_pages(a->page, b->page) < 0;
}

static bool would_improve(const search *self, int32_t pages, gk_size page)
{
    return gk_result_is_better(&(gk_result){.pages = pages, .page = page}, self->best);
}

static bool can_go_on(const search *self)
{
    return self->status == GK_OK && self->steps <= self->step_limit;
}

static bool has_spare_steps(const search *self)
{
    return can_go_on(self) && self->steps < self->spare_until;
}

static bool holds_every_group(const search *self, gk_size bin)
{
    for (size_t i = 0; i < self->queue.groups.count; i++) {
        const gk_rect_group *group = &self->queue.groups.items[i];
        if (!gk_fits(group->size, bin) && !(group->may_turn && gk_fits(group->other, bin)))
            return false;
    }
    return true;
}

static void keep_placements(const search *self)
{
    for (size_t i = 0; i < self->queue.groups.count; i++) {
        const gk_rect_group *group = &self->queue.groups.items[i];
        for (int32_t at = group->first; at < group->first + group->count; at++) {
            gk_bin_placement placement = self->placements[at];
            placement.turned = placement.turned != group->turned;
            self->best->placements[self->queue.ids[at]] = placement;
        }
    }
}

/* Makes one pass into at most `pages` pages of this size, and keeps the outcome if it is the best
 * so far. Returns the number of pages and their size, without placements. The number is 0 if the
 * rectangles did not fit. */
static gk_result make_pass(search *self, int32_t pages, gk_size page)
{
    const gk_pack_rules *rules = &self->rules;
    gk_pass pass = {.rules = rules,
                    .queue = &self->queue,
                    .bin = gk_spaced(rules, page),
                    .bin_limit = pages * rules->layers,
                    .grows = self->strategy.grows,
                    .steps = self->steps + (int64_t)self->queue.groups.count,
                    .step_limit = self->step_limit,
                    .placements = self->placements};
    if (!can_go_on(self) || gk_pages_by_area(self->input, page) > pages ||
        !holds_every_group(self, pass.bin))
        return (gk_result){0};
    self->status = self->strategy.method(&pass);
    self->steps = pass.steps;
    if (self->status != GK_OK || pass.placed < self->queue.count)
        return (gk_result){0};
    gk_result found = {.pages = GK_MAX((pass.bins_used + rules->layers - 1) / rules->layers, 1),
                       .page = gk_page_around(rules, pass.reach)};
    if (gk_result_is_better(&found, self->best)) {
        self->best->pages = found.pages;
        self->best->page = found.page;
        keep_placements(self);
    }
    return found;
}

/* Lists the sizes at which this number of pages has enough area, best first. */
static size_t list_powers_of_two(const gk_pack_input *input, int32_t pages,
                                 gk_size sizes[SIDES * SIDES])
{
    const gk_pack_rules *rules = &input->rules;
    size_t count = 0;
    for (int32_t width = rules->min.width; width <= rules->max.width; width *= 2)
        for (int32_t height = rules->min.height; height <= rules->max.height; height *= 2) {
            gk_size page = {width, height};
            if ((!rules->square || width == height) && gk_pages_by_area(input, page) <= pages)
                sizes[count++] = page;
        }
    gk_sort(sizes, count, sizeof *sizes, compare_pages);
    return count;
}

/* Tries the powers of two that would improve the result, smallest first, except the largest page.
 * The squarest shape of each area comes first. The other shapes are tried only while there are
 * spare steps. */
static void try_powers_of_two(search *self, int32_t pages)
{
    const gk_pack_rules *rules = &self->rules;
    gk_size sizes[SIDES * SIDES];
    size_t count = list_powers_of_two(self->input, pages, sizes);
    for (int extras = 0; extras <= 1; extras++)
        for (size_t i = 0; i < count && would_improve(self, pages, sizes[i]); i++) {
            bool is_extra = i > 0 && gk_area(sizes[i]) == gk_area(sizes[i - 1]);
            if (is_extra == extras && !gk_fits(rules->max, sizes[i]) &&
                (!is_extra || has_spare_steps(self)))
                make_pass(self, pages, sizes[i]);
        }
}

typedef enum sides { WIDTH = 1, HEIGHT = 2, BOTH = WIDTH | HEIGHT } sides;

/* `page` with these sides set to `side`, as far as the rules allow. */
static gk_size with_sides(const gk_pack_rules *rules, gk_size page, sides which, int32_t side)
{
    if (which & WIDTH)
        page.width = GK_CLAMP(side, rules->min.width, rules->max.width);
    if (which & HEIGHT)
        page.height = GK_CLAMP(side, rules->min.height, rules->max.height);
    return page;
}

static int32_t longest_of(gk_size page, sides which)
{
    return GK_MAX(which & WIDTH ? page.width : 0, which & HEIGHT ? page.height : 0);
}

/* The shortest length for these sides of `page` that still gives enough area. If even their present
 * length does not, it returns that. */
static int32_t side_by_area(const search *self, int32_t pages, gk_size page, sides which)
{
    int32_t low = 0, high = longest_of(page, which);
    while (high - low > 1) {
        int32_t side = low + (high - low) / 2;
        if (gk_pages_by_area(self->input, with_sides(&self->rules, page, which, side)) <= pages)
            high = side;
        else
            low = side;
    }
    return high;
}

/* Shortens some sides of `page` for as long as everything fits. The answer is usually close to the
 * lower bound that the area gives. So it goes up from there in growing strides, and then
 * bisects. */
static gk_size shorten(search *self, int32_t pages, gk_size page, sides which)
{
    int32_t low = side_by_area(self, pages, page, which) - 1, high = longest_of(page, which) + 1;
    int32_t precision = self->rules.algorithm == GK_ALGORITHM_SPACES ? self->rules.discard_step : 1;
    bool fitted = false;
    for (int32_t stride = low / 128 + 1; high - low > (fitted ? precision : 1);) {
        int32_t side = low + GK_MIN(stride, (high - low) / 2);
        gk_size tried = with_sides(&self->rules, page, which, side);
        gk_result found = make_pass(self, pages, tried);
        if (found.pages > 0) {
            high = GK_MIN(side, longest_of(found.page, which));
            page = tried;
            fitted = true;
        } else {
            low = side;
            stride = GK_MIN(stride, high / 4 + 1) * 2;
        }
    }
    return page;
}

/* Finds the least height at one width, if it could be better than the best. */
static void try_width(search *self, int32_t pages, int32_t width)
{
    gk_size page = {width, self->rules.max.height};
    if (self->best->pages == pages)
        page.height = (int32_t)GK_MIN(page.height, gk_area(self->best->page) / width);
    if (page.height < self->rules.min.height)
        return;
    if (self->strategy.top_down && pages * self->rules.layers == 1)
        make_pass(self, pages, page);
    else if (self->best->pages != pages || make_pass(self, pages, page).pages > 0)
        shorten(self, pages, page, HEIGHT);
}

/* The width of the squarest page that the area and the longest rectangles allow. */
static int32_t likely_width(const search *self, int32_t pages)
{
    const gk_pack_rules *rules = &self->rules;
    gk_size reach = {0, 0};
    for (size_t i = 0; i < self->queue.groups.count; i++)
        reach = gk_most_sides(reach, self->queue.groups.items[i].size);
    gk_size least = gk_page_around(rules, reach);
    int32_t height = GK_MAX(side_by_area(self, pages, rules->max, BOTH), least.height);
    int32_t width = side_by_area(self, pages, with_sides(rules, rules->max, HEIGHT, height), WIDTH);
    return GK_CLAMP(width + width / 128, least.width, rules->max.width);
}

/* Tries widths farther and farther from the likely one, from half of it to twice it. */
static void try_widths(search *self, int32_t pages)
{
    const gk_pack_rules *rules = &self->rules;
    int32_t likely = likely_width(self, pages), last[2] = {0, 0};
    for (int32_t i = 1; i <= 2 * WIDTHS + 1 && (i == 1 || has_spare_steps(self)); i++) {
        int32_t scale = WIDTHS + i / 2;
        int32_t width = i % 2 ? likely * WIDTHS / scale : likely * scale / WIDTHS;
        width = gk_page_around(rules, gk_spaced(rules, (gk_size){width, 1})).width;
        if (width != last[0] && width != last[1])
            try_width(self, pages, width);
        last[i % 2] = width;
    }
}

/* Looks for the smallest size at which this number of pages holds everything. */
static void try_sizes(search *self, int32_t pages)
{
    const gk_pack_rules *rules = &self->rules;
    if (pages > 1 && !rules->equal_pages)
        return;
    if (rules->power_of_two) {
        try_powers_of_two(self, pages);
    } else if (rules->strip_width) {
        try_width(self, pages, rules->strip_width);
    } else if (rules->square) {
        shorten(self, pages, rules->max, BOTH);
    } else if (self->strategy.top_down) {
        try_widths(self, pages);
    } else {
        gk_size page = shorten(self, pages, rules->max, BOTH);
        shorten(self, pages, shorten(self, pages, page, WIDTH), HEIGHT);
    }
}

/* Tries pages of the largest size, one fewer than the best result has. Returns whether everything
 * fitted. */
static bool try_fewer_pages(search *self)
{
    int32_t pages = self->best->pages ? self->best->pages - 1 : self->rules.max_pages;
    return make_pass(self, pages, self->rules.max).pages > 0;
}

/* Finds the number of pages, and then their size. When the number is almost certain, it tries sizes
 * first, which saves a pass at the largest size. */
static void try_page_counts(search *self)
{
    const gk_result *best = self->best;
    int32_t fewest = (int32_t)gk_pages_by_area(self->input, self->rules.max);
    int32_t sized = 0;
    if (!self->strategy.grows && (fewest == 1 || fewest == best->pages)) {
        sized = fewest;
        try_sizes(self, sized);
    }
    if (best->pages != fewest)
        try_fewer_pages(self);
    else if (self->strategy.grows)
        make_pass(self, fewest, self->rules.max);
    if (!self->strategy.grows && best->pages > sized)
        try_sizes(self, best->pages);
}

/* The page to aim for next: a little smaller than the best, or else the same. */
static gk_size next_aim(const search *self)
{
    const gk_pack_rules *rules = &self->rules;
    gk_size page = self->best->page, sizes[SIDES * SIDES];
    if (rules->power_of_two) {
        size_t count = list_powers_of_two(self->input, self->best->pages, sizes);
        for (size_t i = 0; i < count; i++)
            if (gk_area(sizes[i]) < gk_area(page) &&
                holds_every_group(self, gk_spaced(rules, sizes[i])))
                return sizes[i];
        return page;
    }
    bool narrows = rules->order == GK_ORDER_WIDTH && !rules->strip_width;
    sides which = rules->square ? BOTH : narrows ? WIDTH : HEIGHT;
    int32_t side = longest_of(page, which);
    int32_t stride = (side - side_by_area(self, self->best->pages, page, which)) / 16 + 1;
    return with_sides(rules, page, which, side - gk_round_up(stride, rules->align));
}

/* Spends up to half of the steps on having fewer pages, and the rest on smaller ones. */
static void refine(search *self)
{
    const gk_result *best = self->best;
    self->step_limit = self->input->step_limit / 2;
    for (bool fitted = true; fitted;)
        fitted = try_fewer_pages(self);
    self->step_limit = self->input->step_limit;
    if (best->pages == 0 || (best->pages > 1 && !self->rules.equal_pages))
        return;
    for (gk_size former = {0, 0}; gk_compare_pages(former, best->page) != 0;) {
        former = best->page;
        gk_size aim = next_aim(self);
        if (would_improve(self, best->pages, aim))
            make_pass(self, best->pages, aim);
    }
}

static void try_strategy(search *self, gk_strategy strategy)
{
    const gk_pack_input *input = self->input;
    self->strategy = strategy;
    self->rules = input->rules;
    self->rules.order = strategy.order;
    self->rules.heuristic = strategy.heuristic;
    self->steps += 8 * (int64_t)input->count;
    self->status = gk_queue_init(&self->queue, &self->rules, input->rects, input->count,
                                 strategy.order, strategy.orientation);
    if (self->status == GK_OK && strategy.refines)
        refine(self);
    else if (self->status == GK_OK)
        try_page_counts(self);
    gk_queue_free(&self->queue);
}

bool gk_result_is_unbeatable(const gk_pack_input *input, const gk_result *result)
{
    const gk_pack_rules *rules = &input->rules;
    gk_size page = result->page, sizes[SIDES * SIDES];
    if (result->pages != gk_pages_by_area(input, rules->max))
        return false;
    if (result->pages > 1 && !rules->equal_pages)
        return true;
    if (rules->strip_width)
        return gk_pages_by_area(input, (gk_size){page.width, page.height - 1}) > 1;
    return rules->power_of_two && list_powers_of_two(input, result->pages, sizes) > 0 &&
           gk_compare_pages(page, sizes[0]) <= 0;
}

/* When pages may have any size, the area never proves that no smaller page works. But another order
 * seldom beats a packing that wastes less than 1% of its pages. */
static bool is_nearly_full(const gk_pack_input *input, const gk_result *result)
{
    const gk_pack_rules *rules = &input->rules;
    int64_t room = gk_area(gk_spaced(rules, result->page)) * result->pages * rules->layers;
    return result->pages == gk_pages_by_area(input, rules->max) && !rules->power_of_two &&
           room - input->area < room / 100;
}

gk_status gk_search(const gk_pack_input *input, const gk_strategy *strategies, size_t count,
                    int64_t spare_steps, gk_result *result)
{
    if (gk_pages_by_area(input, input->rules.max) > input->rules.max_pages)
        return GK_OK;
    search self = {.input = input, .best = result, .step_limit = input->step_limit};
    self.placements = gk_zeroed(input->count, sizeof *self.placements);
    if (!result->placements)
        result->placements = gk_zeroed(input->count, sizeof *result->placements);
    if (!self.placements || !result->placements)
        self.status = GK_NO_MEMORY;
    result->cut_short = false;
    for (size_t i = 0; i < count && can_go_on(&self) && !gk_result_is_unbeatable(input, result);
         i++) {
        if (strategies[i].optional && (self.steps >= spare_steps || is_nearly_full(input, result)))
            continue;
        self.spare_until = (self.steps + spare_steps) / 2; /* leave half to the other strategies */
        try_strategy(&self, strategies[i]);
        result->cut_short = !strategies[i].optional && !can_go_on(&self);
    }
    free(self.placements);
    return self.status;
}
