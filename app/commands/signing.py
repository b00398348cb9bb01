"""`sign` and `verify`."""

import argparse
import json

from ...flows.inputs.squad_files import read_squad_file, squad_of
from ...flows.runtime.freshness import following_request
from ...flows.runtime.outputs import Outputs
from ...flows.signing import keep_as_signed, sign_forms
from ...flows.upkeep.verify import verify_signed
from ...schemas.context import Place
from ...schemas.drafts import Row, says_the_same
from ...schemas.errors import InputError
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ...sql.review import iteration_of
from ...sql.store import open_store
from ...tasks.configuration import load_setup
from ...tasks.review.form import Form
from ...tasks.review.signing import refusal
from ..cli import DONE, FAILED, SET_ASIDE, WRONG_USAGE
from ..options import add_name_option, add_place_options, some_text, staff_name
from ..places import example_unit, find_iteration, find_person, find_squads
from .run import bring_up_to_date


def sign_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "unit", nargs="?", metavar="UNIT", help="every form of a squad, platoon or company, such as A/2/1"
    )
    parser.add_argument("--candidate", metavar="WHO", help="instead of a unit, one candidate's form")
    add_name_option(parser)
    add_place_options(parser, "(needed only if there are several; the last iteration if unnamed)")
    parser.add_argument("--code", nargs="+", default=[], help="sign only forms with these codes, from the foot of each")
    parser.add_argument("--reason", type=some_text, default=None, help="why a signed form is amended")
    parser.add_argument("--accept-disclosure", action="store_true", help="amend though that shows one rater's words")
    parser.add_argument("--keep", action="store_true", help="instead of amending forms, keep them as they were signed")


def sign(options: argparse.Namespace) -> int:
    workspace, who = Workspace.existing(options.workspace), staff_name(options)
    if bool(options.unit) == bool(options.candidate):
        raise InputError(f"Name either a UNIT, such as {example_unit(workspace)}, or one form with --candidate.")
    setup = load_setup(workspace)
    with open_store(workspace) as store:
        place = find_iteration(store, options.cycle, options.iteration, latest=True)
        candidate = options.candidate and find_person(store, place, options.candidate)
        squads = [squad_of(store, place, candidate)] if candidate else find_squads(store, place, options.unit)
        in_out = {row["candidate_id"]: row for row in store.table_rows("forms", **iteration_of(place))}

    def forms_of(squad: Place) -> list[Form]:
        with open_store(workspace) as store:
            file = read_squad_file(store, workspace, squad, setup)
        return [Form(file, id_) for id_ in file.people if candidate in (None, id_)]

    if options.keep:
        return _keep(workspace, [form for squad in filter(None, squads) for form in forms_of(squad)], options)
    outputs, signed, refused, already = Outputs(workspace), 0, 0, 0
    for squad in filter(None, squads):
        forms = forms_of(squad)
        already += sum(bool(form.signed) and not form.to_sign for form in forms)
        ready = []
        for form in (form for form in forms if form.to_sign):
            why = refusal(form, options.reason or "", options.accept_disclosure)
            if why := why or _unseen(workspace, form, options.code, in_out.get(form.candidate), outputs):
                print(f"Not signed: {form.candidate} {form.name}. {why}{_next_step(workspace, form, options)}")
                refused += 1
            else:
                ready.append(form)
        if ready:
            warnings = sign_forms(
                workspace, ready, who, options.reason or "", accept_disclosure=options.accept_disclosure
            )
            for form in ready:
                print(f"{'Amended' if form.signed else 'Signed'} by {who}: {form.candidate} {form.name}")
                warnings += (f"{form.candidate}: {text}" for text in (*form.cautions, form.disclosure) if text)
            warnings += filter(None, [ready[0].squad.closing_early])
            closed = ready[0].squad.words.place(squad.cycle, squad.iteration, squad.unit)
            print(*(f"Warning: {warning}" for warning in warnings), f"Closed: {closed}", sep="\n")
            signed += len(ready)
    if already:
        print(f"Signed already, and unchanged: {already}")
    if not (signed or refused or already):
        raise InputError(f"There is no form to sign there. To see why: {command_line(workspace, 'status')}")
    if signed and bring_up_to_date(workspace, following_request(workspace)) == FAILED:
        return FAILED
    return DONE if not refused else SET_ASIDE if signed else WRONG_USAGE


def _keep(workspace: Workspace, forms: list[Form], options: argparse.Namespace) -> int:
    to_amend = [form for form in forms if form.signed and form.to_sign]
    if not to_amend:
        raise InputError("No signed form there is to amend, so there is nothing to decide.")
    for form in to_amend:
        keep_as_signed(workspace, form, staff_name(options), options.reason or "")
        print(f"Kept as signed: {form.candidate} {form.name}, whose draft differs in {form.changes}")
    return FAILED if bring_up_to_date(workspace, following_request(workspace)) == FAILED else DONE


def _unseen(workspace: Workspace, form: Form, codes: list[str], in_out: Row | None, outputs: Outputs) -> str | None:
    """Why the signer cannot have read this very draft, if they cannot."""
    from ...tasks.render.forms import form_code, form_pdf

    assert form.content
    code = form_code(form.content)
    if code in codes:
        return None
    if form.signed:  # out/ holds the signed version, so the amendment has to be drawn to be read.
        preview = workspace.scratch / f"amendment-{code}.pdf"
        workspace.write(preview, form_pdf(form.content, form.squad.setup).content)
        return f"The amendment changes {form.changes}. Read {shown(preview)}, then add: --code {code}"
    if codes:
        return "Its code is not among those given."
    if not (in_out and outputs.intact(in_out["path"]) and says_the_same(json.loads(in_out["content"]), form.content)):
        return f"Its draft in out/ is not the latest. Read it again after: {command_line(workspace, 'run')}"
    return None


def _next_step(workspace: Workspace, form: Form, options: argparse.Namespace) -> str:
    if "out_of_date" in form.blockers:
        return f" Next: {command_line(workspace, 'run')}"
    if "concern" in form.blockers:
        return f" Next: {command_line(workspace, 'concerns')}"
    if form.blockers:
        return f" Next: {command_line(workspace, 'review')}"
    if form.signed and not options.reason:
        return " Add --reason TEXT, or --keep to leave it as signed."
    return " Add --accept-disclosure." * bool(form.disclosure and not options.accept_disclosure)


def verify(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    count, faults = verify_signed(workspace)
    if not faults:
        print(
            f"Signed versions checked: {count:,}. All are as they were signed." if count else "Nothing is signed yet."
        )
        return DONE
    print(*faults, *dict.fromkeys(fault.remedy for fault in faults), sep="\n")
    return FAILED
