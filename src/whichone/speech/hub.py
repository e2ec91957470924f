"""Fetch a model's files from the Hugging Face Hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from whichone.errors import WhichoneError

# The commits that were tested. Any other repository is read at its main branch.
REVISIONS = {
    "openai/whisper-base.en": "911407f4214e0e1d82085af863093ec0b66f9cd6",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def fetch(repository: str, filename: str) -> Path:
    """The local copy of a file, downloaded with a progress bar on stderr if there is none."""
    revision = REVISIONS.get(repository)
    try:
        # A download asks the server for a newer version even when the file is cached.
        cached = try_to_load_from_cache(repository, filename, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hf_hub_download(repository, filename, revision=revision))
    except Exception as error:  # The types depend on the HTTP library, which varies by release.
        reason = str(error).strip().partition("\n")[0]
        raise WhichoneError(
            f"could not download {filename} from {repository!r} on Hugging Face; "
            f"check the name and the connection ({reason})"
        ) from error
