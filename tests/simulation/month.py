"""March for someone with a job, a kitchen to renovate, a run on Tuesdays and an allotment on her mind."""

from datetime import date, timedelta

from tests.world import World, event

DIARY = {
    2: "Cold run by the canal. Acme worries about the price of the second phase.",
    4: "Promised to send Priya the budget by Tuesday. Pasta with Jo.",
    8: "Sent Priya the budget. Slept badly.",
    10: "Still owe Deniz an answer about the cabin.",
    15: "Walked past the allotment and it is all couch grass. Long day.",
    16: "Jo says the allotment needs the beans in before April.",
    18: "Dreamt about the allotment, of all things. Acme liked the new quote.",
    19: "Seed catalogue came, so the allotment is on my mind again.",
    24: "Finished the novel. The ending was rushed.",
}
KITCHEN = [
    "Measure the room",
    "Choose the worktop #milestone",
    "Empty the cupboards before the fitter comes",
    "Paint the ceiling",
]


def files_on(world, day, hour):
    """Everything as she has saved it by then."""
    moment = day, hour
    events = [event("Stand-up", "01 09:30", 15, "RRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR")]
    events += [event(f"run {it}", f"{it:02} 18:00", 45, "SUMMARY:Run") for it in (2, 9, 16)]
    events += [event("Call with Acme", "05 14:00"), event("Dentist", "11 16:00")]
    events += [event("Kitchen fitter", "26 10:00" if moment >= (22, 11) else "30 10:00", 120)]
    world.calendar(*events)
    ticked = sum(moment >= at for at in ((3, 19), (13, 11)))
    report = "x" if moment >= (18, 10) else "/" if moment >= (17, 10) else " "
    tax = date(2027, 3, 5) + timedelta(days=5 * min(day // 5, 3))
    world.write(
        "tasks.md",
        "# Kitchen #goal\n"
        + "".join(f"- [{'x' if index < ticked else ' '}] {step}\n" for index, step in enumerate(KITCHEN))
        + f"# Other\n- [{report}] Write the quarterly report\n- [ ] Do the tax return 📅 {tax}\n",
    )
    if hour == 21 and day in DIARY:
        world.write(f"diary/2027-03-{day:02}.md", DIARY[day] + "\n")


def live(folder):
    """She takes up every offer, and leaves other notifications alone. Returns the world afterwards."""
    with World(folder, "01 07:30") as world:
        for day in range(1, 32):
            world.sleep_until(f"{day:02} 07:30")
            for hour, until in ((7, 10), (10, 11), (11, 19), (19, 21), (21, 22)):
                files_on(world, day, hour)
                for showing in world.run(f"{day:02} {until}:00"):
                    if showing.alert.category == "check-in":
                        world.actions.answer(showing.alert.id, "acted")
    return world
