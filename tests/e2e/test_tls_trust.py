"""Which certificates the client trusts: pinned, given, or signed by an authority."""
import pytest

from certificates import Certificate, openssl
from programs import run

HERE = "IP:127.0.0.1"


@pytest.fixture
def pins(tmp_path):
    return tmp_path / "data" / "mazerace" / "known-servers"


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = Certificate(tmp_path / "authority")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.path))
    return authority


@pytest.fixture
def issue(authority, tmp_path_factory):
    return lambda host, issuer=authority: Certificate(
        tmp_path_factory.mktemp("issued") / "server", issuer, host)


@pytest.fixture
def visit(mock_server, start_bot):
    """Shows a client a certificate. Gives whether it spoke to the server, and what it printed."""
    def show(certificate, *options, host="127.0.0.1"):
        mock_server.tls = certificate.context()
        bot = start_bot(mock_server.address.replace("127.0.0.1", host), "--tls", "--create",
                        *options)
        caller = mock_server.accept()
        spoke = caller.receive() is not None
        caller.close()
        assert bot.wait() == 1
        return spoke, bot.errors()
    return show


def test_a_certificate_is_pinned_and_a_change_is_refused_until_confirmed(visit, issue, pins,
                                                                         mock_server):
    old, new = issue(HERE, None), issue(HERE, None)
    spoke, said = visit(old)
    assert spoke and "first visit" in said and old.fingerprint in said
    assert pins.read_text().splitlines()[1:] == [f"{mock_server.address} {old.fingerprint}"]
    spoke, said = visit(old)
    assert spoke and "certificate" not in said

    spoke, said = visit(new)
    assert not spoke and "has changed" in said and f"--fingerprint {new.fingerprint}" in said
    assert new.fingerprint not in pins.read_text()
    assert visit(new, "--fingerprint", new.fingerprint)[0]
    assert visit(new)[0] and not visit(old)[0]


def test_a_given_fingerprint_outranks_an_authority(visit, issue, pins):
    signed = issue(HERE)
    spoke, said = visit(signed, "--fingerprint", "0" * 64)
    assert not spoke and signed.fingerprint in said and "ask its host" in said
    assert not pins.exists()
    pasted = openssl("x509", "-in", signed.path, "-noout", "-fingerprint", "-sha256")
    assert visit(signed, "--fingerprint", pasted)[0]


@pytest.mark.parametrize("options, cause", [
    (["--fingerprint", "ab" * 31], "64 hexadecimal digits"), (["--tls", "--plain"], "--plain"),
    (["--plain", "--fingerprint", "ab" * 32], "--plain"),
], ids=["short", "both", "plain with a fingerprint"])
def test_wrong_usage(mock_server, options, cause):
    done = run("bot", mock_server.address, "--create", *options)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize("host, name", [("127.0.0.1", HERE), ("localhost", "DNS:localhost")])
def test_a_signed_certificate_may_be_renewed_but_not_swapped_for_less(visit, issue, host, name):
    for renewed in issue(name), issue(name):
        spoke, said = visit(renewed, host=host)
        assert spoke and "certificate" not in said
    for lesser in issue(name, None), issue("DNS:other.example,IP:192.0.2.1"):
        spoke, said = visit(lesser, host=host)
        assert not spoke and "is not signed" in said


def test_a_certificate_signed_for_another_host_is_only_pinned(visit, issue):
    assert "first visit" in visit(issue("DNS:other.example"))[1]
    assert not visit(issue("DNS:other.example"))[0]
    assert visit(issue(HERE))[0]


def test_a_reconnection_is_held_to_the_first_certificate(mock_server, start_bot, issue, pins):
    pins.parent.mkdir(parents=True)
    pins.symlink_to(pins.parent / "missing" / "file")  # So that nothing can be pinned.
    first, second = issue(HERE, None), issue(HERE, None)
    mock_server.tls = first.context()
    bot = start_bot(mock_server.address, "--tls", "--create")
    for _ in range(2):
        caller = mock_server.welcome()
        caller.expect("ping")
        caller.close()
    mock_server.tls = second.context()
    assert mock_server.accept().receive() is None
    assert bot.wait() == 1
    assert "will not be remembered" in bot.errors() and "changed during the game" in bot.errors()
