"""Fetch a model's files from the Hugging Face Hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from whichone.errors import WhichoneError


def fetch(repository: str, filename: str) -> Path:
    """The local copy of a file, downloaded with a progress bar on stderr if there is none."""
    try:
        # A download asks the server for a newer version even when the file is cached.
        cached = try_to_load_from_cache(repository, filename)
        return Path(cached if isinstance(cached, str) else hf_hub_download(repository, filename))
    except Exception as error:  # The types depend on the HTTP library, which varies by release.
        reason = str(error).strip().partition("\n")[0]
        raise WhichoneError(
            f"could not download {filename} from {repository!r} on Hugging Face; "
            f"check the name and the connection ({reason})"
        ) from error
