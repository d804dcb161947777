import pytest

from sbtui.context.projects import operations as ops
from sbtui.context.projects.importing import import_projects
from sbtui.context.projects.knowledge import add_knowledge, list_knowledge, remove_knowledge
from sbtui.context.projects.state import survey
from sbtui.core.errors import SbError
from sbtui.core.evidence import OWNER, Filters, Scope
from sbtui.notes.decisions import decisions
from sbtui.notes.ingest import ingest
from sbtui.notes.loops import open_loops
from sbtui.notes.projects import find_project, known_projects
from sbtui.notes.search import search
from sbtui.notes.sources import list_sources
from sbtui.store.projects import all_projects

HOSTED = Scope(private=False)
ACTIVE = ["Beta", "Beta2", "Project Alpha", "Quokka deal"]


def names(projects):
    return [project.name for project in projects]


def found(query, project, top_k=8):
    result = search(query, OWNER, top_k=top_k, mode="keyword", filters=Filters(project=project.id))
    return {passage.path.rpartition("/")[2] for passage in result.results}


def test_a_projects_folder_works_before_it_is_imported_and_keeps_its_ids(vault):
    implied = known_projects(OWNER, archived=True)
    assert names(known_projects(OWNER)) == names(ops.list_projects().suggested) == ACTIVE
    assert [one.name for one in implied if one.status == "archived"] == ["Old", "older"]
    assert found("ships", find_project("alpha")) == {"alpha.md"}
    assert all_projects() == []

    assert [one.id for one in import_projects().created] == [one.id for one in implied]
    assert names(ops.list_projects().projects) == ACTIVE


def test_import_again_adds_what_is_new_follows_a_move_and_keeps_the_users_changes(vault):
    mine = ops.create_project("beta2", instructions="Be brief.")
    assert [one.id for one in import_projects().linked] == [mine.id]
    alpha = ops.update_project("alpha", instructions="Use metres.")
    ops.archive_project("Beta")
    ops.update_project("Old", name="Renamed", status="active")
    (vault / "10 Projects/alpha.md").rename(vault / "10 Projects/alpha-2.md")
    (vault / "10 Projects/new.md").write_text("# Brand new\n")

    again = import_projects(str(vault / "10 Projects"))
    assert (names(again.created), names(again.linked)) == (["Brand new"], ["Project Alpha"])
    assert [item.path for item in list_knowledge(alpha.id).knowledge] == ["notes/10 Projects/alpha-2.md"]
    assert find_project(alpha.id).instructions == "Use metres."
    assert (find_project("Beta").status, find_project("Renamed").status) == ("archived", "active")
    before = all_projects()
    assert not import_projects().created
    assert all_projects() == before


def test_with_no_projects_folder_notes_that_say_so_are_projects(write_notes):
    notes = {
        "a.md": "---\ncategories: ['[[Projects]]']\n---\n",
        "b.md": "x",
        "Templates/t.md": "---\ntype: project\n---\n",
    }
    ingest([write_notes(notes)], embed=False)
    assert names(known_projects(OWNER)) == ["a"]


def test_a_folder_in_no_source_can_be_imported(vault, write_notes):
    folder = write_notes({"Project 1.md": "- [ ] one\n", "site/index.md": "---\nstatus: shipped\n---\n"}, "clients")
    assert names(import_projects(str(folder)).created) == ["Project 1", "site"]
    assert open_loops(OWNER, Filters(project=find_project("Project 1").id)).count == 1
    for path, cause in [("nowhere", "no file, folder or note"), (str(folder / "Project 1.md"), "is a file")]:
        with pytest.raises(SbError, match=cause):
            import_projects(path)


def test_projects_imported_from_the_sample_go_with_it(write_notes):
    assert import_projects().created
    ingest([write_notes({"01_projects/project-alpha.md": "# Mine\n\n- [ ] my task\n"}, "vault")], embed=False)
    [state] = survey(OWNER).states
    assert (state.project.name, [loop.text for loop in state.loops]) == ("Mine", ["my task"])
    assert names(import_projects().created) == names(ops.list_projects().projects) == ["Mine"]


def test_changing_an_implied_project_imports_them_all_unless_it_is_refused(vault):
    with pytest.raises(SbError, match="not a member"):
        ops.remove_member("alpha", "ana@example.com")
    assert all_projects() == []
    ops.update_project("alpha", description="The probe")
    assert names(ops.list_projects().projects) == ACTIVE


def test_tasks_and_decisions_that_point_to_a_project_are_of_it_alone_and_in_bulk(vault):
    states = {state.project.name: state for state in survey(OWNER).states}
    alpha, beta = states["Project Alpha"], states["Beta"]
    first_words = ["linked", "meeting", "own", "tagged", "task"]
    assert sorted(loop.text.split()[0] for loop in alpha.loops) == first_words
    assert {item.title for item in alpha.decisions} == {"Steel case", "Use LoRa", "no pre-orders"}
    assert sorted(loop.text.split()[0] for loop in beta.loops) == ["nested", "pay"]
    for state in states.values():
        filters = Filters(project=state.project.id)
        assert open_loops(OWNER, filters).open_loops == state.loops
        assert decisions(OWNER, filters).decisions == state.decisions


def test_search_is_narrowed_before_the_cut(vault, write_notes):
    write_notes({f"noise/{n}.md": "# Ships\n\nships ships ships" for n in range(30)})
    assert found("ships", find_project("alpha"), top_k=1) == {"alpha.md"}
    assert found("ships", ops.create_project("Empty")) == set()


def test_a_project_named_after_a_private_note_does_not_exist_for_a_hosted_reader(vault):
    for _ in ("implied", "stored"):
        assert "quokka" not in "".join(state.model_dump_json() for state in survey(HOSTED).states).lower()
        for name in ("Quokka deal", "Quokka dael", find_project("Quokka deal").id):
            with pytest.raises(SbError, match=r"There is no project “[^”]*”\. (?!.*Quokka)"):
                find_project(name, HOSTED)
        import_projects()


def test_a_project_whose_note_is_gone_is_withheld_until_the_user_names_it(vault):
    import_projects()
    (vault / "10 Projects/quokka-deal.md").unlink()
    assert "Quokka deal" not in names(known_projects(HOSTED))
    ops.update_project("Quokka deal", name="Sale")
    assert "Sale" in names(known_projects(HOSTED))


def test_knowledge_by_any_name_inside_a_source_or_not(vault, write_notes):
    project = ops.create_project("Launch")
    outside = write_notes({"memo.txt": "The launch ships on a Friday.", "other.txt": "This ships too."}, "desk")
    assert "now one" in add_knowledge("launch", str(outside / "memo.txt"), "Memo").notices[0]
    for name in ("notes/10 Projects/Beta/", "10 Projects/Beta", str(vault / "10 Projects/Beta"), "[[Probe]]"):
        listed = add_knowledge(project.id, name)
    assert [item.title for item in listed.knowledge] == ["Memo", "Beta", "Project Alpha"]
    assert len(list_sources()) == 2
    assert found("ships", project) == {"memo.txt", "quokka-pay.md", "alpha.md"}

    (outside / "memo.txt").unlink()
    assert list_knowledge("launch").knowledge[0].state == "missing"
    for name in (str(outside / "memo.txt"), "beta", listed.knowledge[2].id):
        left = remove_knowledge("launch", name)
    assert left.count == 0
    assert (vault / "10 Projects/alpha.md").exists()


def test_a_sample_note_as_knowledge_keeps_the_sample():
    add_knowledge(ops.create_project("Mine").id, "vault/01_projects/project-alpha.md")
    assert [source.sample for source in list_sources()] == [True]


def test_bad_input_is_refused_with_its_cause(vault):
    first, second = ops.create_project("Twin"), ops.create_project("Twin")
    (vault / "photo.png").write_bytes(b"\x89PNG\0\0")
    for attempt, cause in [
        (lambda: find_project("twin"), "2 projects are called"),
        (lambda: find_project(""), "no project"),
        (lambda: ops.create_project(" \n"), "needs a name"),
        (lambda: ops.create_project("x", instructions="y" * 40_000), "32,000 characters"),
        (lambda: ops.update_project(first.id), "Say what to change"),
        (lambda: ops.add_member(first.id, "ana", "owner"), "not an email address"),
        (lambda: add_knowledge(first.id, ""), "no file"),
        (lambda: add_knowledge(first.id, "x" * 5000), "no file"),
        (lambda: add_knowledge(first.id, str(vault / "photo.png")), "photo.png"),
        (lambda: remove_knowledge(first.id, "nothing"), "has no knowledge"),
    ]:
        with pytest.raises(SbError, match=cause):
            attempt()
    ops.archive_project(first.id)
    assert find_project("twin").id == second.id


def test_a_member_has_one_role_whatever_the_case_of_the_address():
    ops.create_project("Shared")
    ops.add_member("shared", "Ana@Example.com", "can_use")
    assert [(m.email, m.role) for m in ops.add_member("shared", "ana@example.com", "owner").members] == [
        ("ana@example.com", "owner")
    ]
    assert ops.remove_member("shared", "ANA@example.com").count == 0
