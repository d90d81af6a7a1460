/* The search for the fewest and smallest pages, by passes at one size after another. */
#include "pack/search.h"

#include <stdlib.h>

enum {
    SIDES = 15, /* the powers of two up to GK_MAX_SIDE */
    WIDTHS = 64 /* tried on either side of the likely one */
};

typedef struct search {
    const gk_pack_job *job;
    gk_result *best;
    gk_trial trial;
    gk_pack_rules rules; /* the job's, with the trial's choices */
    gk_queue queue;
    gk_spot *spots;
    int64_t steps, step_limit;
    int64_t spare_until; /* the count of steps at which extras stop */
    gk_status status;    /* a failure sticks, and ends every loop */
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

static bool holds_every_run(const search *self, gk_size bin)
{
    for (size_t i = 0; i < self->queue.runs.count; i++) {
        const gk_run *run = &self->queue.runs.items[i];
        if (!gk_fits(run->size, bin) && !(run->may_turn && gk_fits(run->other, bin)))
            return false;
    }
    return true;
}

static void keep_spots(const search *self)
{
    for (size_t i = 0; i < self->queue.runs.count; i++) {
        const gk_run *run = &self->queue.runs.items[i];
        for (int32_t at = run->first; at < run->first + run->count; at++) {
            gk_spot spot = self->spots[at];
            spot.turned = spot.turned != run->turned;
            self->best->spots[self->queue.ids[at]] = spot;
        }
    }
}

/* Packs into at most so many pages of this size, and keeps the outcome if it is the best yet.
 * Returns its pages and their size, with no spots; no pages if it did not fit. */
static gk_result attempt(search *self, int32_t pages, gk_size page)
{
    const gk_pack_rules *rules = &self->rules;
    gk_pass pass = {.rules = rules,
                    .queue = &self->queue,
                    .bin = gk_spaced(rules, page),
                    .bin_limit = pages * rules->layers,
                    .grows = self->trial.grows,
                    .steps = self->steps + (int64_t)self->queue.runs.count,
                    .step_limit = self->step_limit,
                    .spots = self->spots};
    if (!can_go_on(self) || gk_pages_by_area(self->job, page) > pages ||
        !holds_every_run(self, pass.bin))
        return (gk_result){0};
    self->status = self->trial.method(&pass);
    self->steps = pass.steps;
    if (self->status != GK_OK || pass.placed < self->queue.count)
        return (gk_result){0};
    gk_result found = {.pages = GK_MAX((pass.bins_used + rules->layers - 1) / rules->layers, 1),
                       .page = gk_page_around(rules, pass.reach)};
    if (gk_result_is_better(&found, self->best)) {
        self->best->pages = found.pages;
        self->best->page = found.page;
        keep_spots(self);
    }
    return found;
}

/* Lists the sizes at which so many pages have area enough, best first. */
static size_t list_powers_of_two(const gk_pack_job *job, int32_t pages,
                                 gk_size sizes[SIDES * SIDES])
{
    const gk_pack_rules *rules = &job->rules;
    size_t count = 0;
    for (int32_t width = rules->min.width; width <= rules->max.width; width *= 2)
        for (int32_t height = rules->min.height; height <= rules->max.height; height *= 2) {
            gk_size page = {width, height};
            if ((!rules->square || width == height) && gk_pages_by_area(job, page) <= pages)
                sizes[count++] = page;
        }
    gk_sort(sizes, count, sizeof *sizes, compare_pages);
    return count;
}

/* Tries the powers of two that would be better, smallest first, short of the largest. The
 * squarest shape of each area comes first, and the other shapes are extras. */
static void try_powers_of_two(search *self, int32_t pages)
{
    const gk_pack_rules *rules = &self->rules;
    gk_size sizes[SIDES * SIDES];
    size_t count = list_powers_of_two(self->job, pages, sizes);
    for (int extras = 0; extras <= 1; extras++)
        for (size_t i = 0; i < count && would_improve(self, pages, sizes[i]); i++) {
            bool is_extra = i > 0 && gk_area(sizes[i]) == gk_area(sizes[i - 1]);
            if (is_extra == extras && !gk_fits(rules->max, sizes[i]) &&
                (!is_extra || has_spare_steps(self)))
                attempt(self, pages, sizes[i]);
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

/* The least that these sides of `page` can be by area, or what they are if that is too little. */
static int32_t side_by_area(const search *self, int32_t pages, gk_size page, sides which)
{
    int32_t low = 0, high = longest_of(page, which);
    while (high - low > 1) {
        int32_t side = low + (high - low) / 2;
        if (gk_pages_by_area(self->job, with_sides(&self->rules, page, which, side)) <= pages)
            high = side;
        else
            low = side;
    }
    return high;
}

/* Shortens some sides of `page` for as long as everything fits. The answer is usually close to
 * the bound by area, so it strides up from there before it bisects. */
static gk_size shorten(search *self, int32_t pages, gk_size page, sides which)
{
    int32_t low = side_by_area(self, pages, page, which) - 1, high = longest_of(page, which) + 1;
    int32_t precision = self->rules.algorithm == GK_ALGORITHM_SPACES ? self->rules.discard_step : 1;
    bool fitted = false;
    for (int32_t stride = low / 128 + 1; high - low > (fitted ? precision : 1);) {
        int32_t side = low + GK_MIN(stride, (high - low) / 2);
        gk_size tried = with_sides(&self->rules, page, which, side);
        gk_result found = attempt(self, pages, tried);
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
    if (self->trial.top_down && pages * self->rules.layers == 1)
        attempt(self, pages, page);
    else if (self->best->pages != pages || attempt(self, pages, page).pages > 0)
        shorten(self, pages, page, HEIGHT);
}

/* The width of the squarest page that the area and the longest rectangles allow. */
static int32_t likely_width(const search *self, int32_t pages)
{
    const gk_pack_rules *rules = &self->rules;
    gk_size reach = {0, 0};
    for (size_t i = 0; i < self->queue.runs.count; i++)
        reach = gk_most_sides(reach, self->queue.runs.items[i].size);
    gk_size least = gk_page_around(rules, reach);
    int32_t height = GK_MAX(side_by_area(self, pages, rules->max, BOTH), least.height);
    int32_t width = side_by_area(self, pages, with_sides(rules, rules->max, HEIGHT, height), WIDTH);
    return GK_CLAMP(width + width / 128, least.width, rules->max.width);
}

/* Tries widths ever farther from the likely one, from half of it to twice. */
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

/* Looks for the smallest size at which so many pages hold everything. */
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
    } else if (self->trial.top_down) {
        try_widths(self, pages);
    } else {
        gk_size page = shorten(self, pages, rules->max, BOTH);
        shorten(self, pages, shorten(self, pages, page, WIDTH), HEIGHT);
    }
}

/* Packs into fewer of the largest pages than the best has. Returns whether everything fitted. */
static bool try_fewer_pages(search *self)
{
    int32_t pages = self->best->pages ? self->best->pages - 1 : self->rules.max_pages;
    return attempt(self, pages, self->rules.max).pages > 0;
}

/* Settles the number of pages and then their size. Where the number is all but known, sizes come
 * first, which saves a pass at the largest. */
static void try_page_counts(search *self)
{
    const gk_result *best = self->best;
    int32_t fewest = (int32_t)gk_pages_by_area(self->job, self->rules.max);
    int32_t sized = 0;
    if (!self->trial.grows && (fewest == 1 || fewest == best->pages)) {
        sized = fewest;
        try_sizes(self, sized);
    }
    if (best->pages != fewest)
        try_fewer_pages(self);
    else if (self->trial.grows)
        attempt(self, fewest, self->rules.max);
    if (!self->trial.grows && best->pages > sized)
        try_sizes(self, best->pages);
}

/* The page to aim for next: a little smaller than the best, or else the same. */
static gk_size next_aim(const search *self)
{
    const gk_pack_rules *rules = &self->rules;
    gk_size page = self->best->page, sizes[SIDES * SIDES];
    if (rules->power_of_two) {
        size_t count = list_powers_of_two(self->job, self->best->pages, sizes);
        for (size_t i = 0; i < count; i++)
            if (gk_area(sizes[i]) < gk_area(page) &&
                holds_every_run(self, gk_spaced(rules, sizes[i])))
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
    self->step_limit = self->job->step_limit / 2;
    for (bool fitted = true; fitted;)
        fitted = try_fewer_pages(self);
    self->step_limit = self->job->step_limit;
    if (best->pages == 0 || (best->pages > 1 && !self->rules.equal_pages))
        return;
    for (gk_size former = {0, 0}; gk_compare_pages(former, best->page) != 0;) {
        former = best->page;
        gk_size aim = next_aim(self);
        if (would_improve(self, best->pages, aim))
            attempt(self, best->pages, aim);
    }
}

static void run_trial(search *self, gk_trial trial)
{
    const gk_pack_job *job = self->job;
    self->trial = trial;
    self->rules = job->rules;
    self->rules.order = trial.order;
    self->rules.heuristic = trial.heuristic;
    self->steps += 8 * (int64_t)job->count;
    self->status =
        gk_queue_init(&self->queue, &self->rules, job->rects, job->count, trial.order, trial.pose);
    if (self->status == GK_OK && trial.refines)
        refine(self);
    else if (self->status == GK_OK)
        try_page_counts(self);
    gk_queue_free(&self->queue);
}

bool gk_result_is_unbeatable(const gk_pack_job *job, const gk_result *result)
{
    const gk_pack_rules *rules = &job->rules;
    gk_size page = result->page, sizes[SIDES * SIDES];
    if (result->pages != gk_pages_by_area(job, rules->max))
        return false;
    if (result->pages > 1 && !rules->equal_pages)
        return true;
    if (rules->strip_width)
        return gk_pages_by_area(job, (gk_size){page.width, page.height - 1}) > 1;
    return rules->power_of_two && list_powers_of_two(job, result->pages, sizes) > 0 &&
           gk_compare_pages(page, sizes[0]) <= 0;
}

/* Where pages may have any size, area never rules out a smaller one. But another order seldom
 * beats a packing that wastes under a hundredth. */
static bool is_nearly_full(const gk_pack_job *job, const gk_result *result)
{
    const gk_pack_rules *rules = &job->rules;
    int64_t room = gk_area(gk_spaced(rules, result->page)) * result->pages * rules->layers;
    return result->pages == gk_pages_by_area(job, rules->max) && !rules->power_of_two &&
           room - job->area < room / 100;
}

gk_status gk_search(const gk_pack_job *job, const gk_trial *trials, size_t count,
                    int64_t spare_steps, gk_result *result)
{
    if (gk_pages_by_area(job, job->rules.max) > job->rules.max_pages)
        return GK_OK;
    search self = {.job = job, .best = result, .step_limit = job->step_limit};
    self.spots = gk_zeroed(job->count, sizeof *self.spots);
    if (!result->spots)
        result->spots = gk_zeroed(job->count, sizeof *result->spots);
    if (!self.spots || !result->spots)
        self.status = GK_NO_MEMORY;
    result->cut_short = false;
    for (size_t i = 0; i < count && can_go_on(&self) && !gk_result_is_unbeatable(job, result);
         i++) {
        if (trials[i].optional && (self.steps >= spare_steps || is_nearly_full(job, result)))
            continue;
        self.spare_until = (self.steps + spare_steps) / 2; /* leave half to the other trials */
        run_trial(&self, trials[i]);
        result->cut_short = !trials[i].optional && !can_go_on(&self);
    }
    free(self.spots);
    return self.status;
}
