"""Errors in the command's own words, which name its options and the manual."""

from ..game.errors import ClashError, KlondikeError, Remedy
from ..game.rules import key_of
from ..game.wording import listed
from ..system.process import how_to_get_more

_REMEDIES = {
    Remedy.SMALLER_SEARCHES: "lower --memory",
    Remedy.LARGER_WORKERS: "lower --memory, or raise the workers' --memory-limit",
    Remedy.TYPE_THE_PILES: (
        "those that we read are in docs/formats.md and klondike show --help, "
        "or type the cards with a line like '3: ?? ?? | 10S 9H' for each pile"
    ),
    Remedy.GIVE_THE_CARDS: (
        "a picture or another program's own save cannot be read, so type the cards as klondike "
        "show --help explains, use klondike coach, or give the game's number with --seed and "
        "--shuffle"
    ),
    Remedy.GIVE_A_PROOF: "write one with explain --json",
    Remedy.GIVE_PROOF_AS_TEXT: "a proof is the JSON that explain --json writes",
    Remedy.GIVE_ONE_DEAL: "give one, or use stats --deals",
    Remedy.GIVE_SEED_OR_TEXT: "give its seed, or write it with show --format text",
    Remedy.SAVE_AS_KPAT: (
        "open the game in KPatience and save it again as a .kpat file, "
        "or give its number with --seed and --shuffle kpat"
    ),
    Remedy.READ_AS_MOVES: "give it as --moves-file, with its deal",
    Remedy.READ_AS_RULES: "give them with --rules",
    Remedy.RESUME_THE_COACH: "give it to klondike coach --resume",
    Remedy.NAME_THE_SHUFFLE: "name its shuffle, as in --shuffle pysol",
    Remedy.CHOOSE_PYSOL_MS: "give --shuffle pysol-ms",
    Remedy.MATCH_THE_RULES: "give the same rules as options, or remove this line",
    Remedy.KEEP_RULES_APART: "write draw*3 for three draws, and give rules as options",
    Remedy.GIVE_RULES_APART: "give the rules as options, or on a line above the rest",
    Remedy.SAME_SETTINGS: "give the same options to carry on, or another file name",
    Remedy.RUN_AGAIN: "run the same command to carry on",
    Remedy.ROWS_ARE_SAFE: "the rows so far are safe, and the same command carries on",
}


def words_for_command(error: KlondikeError) -> str:
    """An error's message, for someone who has typed a command."""
    if isinstance(error, ClashError):
        return f"give only one of {listed([f'--{key_of(key)}' for key in error.keys])}"
    return error.worded(_REMEDIES | {Remedy.LESS_MEMORY: f"lower --memory, or {how_to_get_more()}"})
