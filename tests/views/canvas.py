"""Looking into a picture's canvas, and pointing at what it shows."""


def scene(page, expression, value=None):
    """What an expression over `scene` and `value` gives, once all is drawn."""
    page.wait_for_selector("figure[data-drawn]")
    script = f"async ({{scene}}, value) => {{ await new Promise(requestAnimationFrame); return {expression}; }}"
    return page.locator("figure").evaluate(script, value)


def point_at(page, spot, clicks=1):
    page.click("canvas", position={"x": spot["x"], "y": spot["y"]}, click_count=clicks)


def click_node(page, name):
    point_at(page, scene(page, "scene.byId.get(value).spot", name))


def click_link(page, condition):
    """Click the middle of a link that meets the condition and is not hidden there. Gives the ids of its ends."""
    middles = """scene.links.map((link) => {
        const [from, to] = [link.source.spot, link.target.spot];
        return {link, x: Math.round((from.x + to.x) / 2), y: Math.round((from.y + to.y) / 2)};
    })"""
    free = f".filter(({{link, x, y}}) => {condition} && scene.at({{x, y}}, 5).link === link)"
    first = scene(
        page, f"{middles}{free}.map(({{link, x, y}}) => ({{x, y, ends: [link.source.id, link.target.id]}}))[0]"
    )
    point_at(page, first)
    return first["ends"]


def names(page):
    return scene(page, "scene.labels.boxes.filter((box) => box.lines).map((box) => box.lines.join(' '))")
