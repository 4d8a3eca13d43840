"""The recursion stepper."""

from playwright.sync_api import expect

import hanoilab as hl


def swapped(n, a, b, c):
    if n > 0:
        yield from swapped(n - 1, a, b, c)
        yield a, c


def looping(n):
    for _, source, target in hl.moves(n):
        print(source, "to", target)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def current(page, pane):
    return page.locator(f".hl-{pane} [data-current]")


def test_source_stack_tree_and_board_keep_in_step(show):
    page = show(hl.trace(discs=2))
    press(page, "Next line")
    expect(current(page, "source")).to_contain_text("if n > 0:")
    press(page, "Next call")
    expect(current(page, "stack")).to_have_text("hanoi(n=1, source='A', spare='C', target='B')")
    press(page, "Next move")
    press(page, "Next move")
    expect(current(page, "source")).to_contain_text("print(")
    expect(current(page, "tree")).to_have_text("Move disc 2 from A to C")
    expect(page.locator(".hl-stack button")).to_have_count(1)
    expect(page.get_by_role("img", name="A: empty. B: 1. C: 2.")).to_be_visible()
    press(page, "Previous move")
    expect(page.get_by_role("status")).to_have_text("Move 1 of 3: disc 1 from A to B")
    press(page, "Previous call")
    expect(page.get_by_role("img", name="A: 2, 1. B: empty. C: empty.")).to_be_visible()


def test_a_click_on_a_call_shows_its_sub_tower_and_its_spare(show):
    page = show(hl.trace(discs=10))
    page.locator(".hl-tree").get_by_text("hanoi(9, 'B', 'A', 'C')").click()
    expect(page.locator(".hl-task")).to_contain_text(
        "discs 1 to 9 from B to C, with A as its spare"
    )
    expect(page.locator(".hl-role")).to_have_text(["spare", "source", "target"])
    expect(page.locator("[data-aside]")).to_have_text(["10"])
    page.keyboard.press("PageDown")
    expect(page.get_by_role("status")).to_contain_text("Move 513 of 1,023")
    assert page.locator(".hl-tree button").count() < 40


def test_a_wrong_generator_is_followed_to_its_illegal_move(show):
    page = show(hl.trace(swapped, 2))
    expect(page.get_by_text("move 2 is illegal")).to_be_visible()
    press(page, "Next move")
    press(page, "Next move")
    expect(page.get_by_role("status")).to_contain_text("Illegal: cannot put disc 2")
    expect(current(page, "source")).to_contain_text("yield a, c")
    expect(page.locator("[data-mark]")).to_be_visible()


def test_a_long_loop_shows_only_the_moves_nearby(show):
    page = show(hl.trace(looping, 13))
    page.get_by_role("group").press("End")
    expect(page.get_by_text("The stepper holds the first")).to_be_visible()
    expect(page.locator(".hl-tree")).to_contain_text("more")
    assert page.locator(".hl-tree button").count() < 40


def test_the_last_step_is_the_mistake(show):
    def joins(n, source, spare, target):
        if n > 0:
            joins(n - 1, source, target, spare)
            print("Move " + n)

    def bottomless(n):
        bottomless(n - 1)

    for function, words in {
        joins: "raises TypeError",
        swapped: "Illegal",
        bottomless: "(-",
    }.items():
        page = show(hl.trace(function))
        page.get_by_role("group").press("End")
        expect(page.get_by_role("status")).to_contain_text(words)
        expect(current(page, "tree")).to_be_in_viewport(ratio=0.5)
