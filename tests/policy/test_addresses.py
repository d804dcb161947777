import pytest

from sbtui.policy.addresses import is_public, may_reach

LOCAL = (
    "127.0.0.1 127.8.9.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 "
    "::1 :: fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:c0a8:101::1"
)


@pytest.mark.parametrize("address", LOCAL.split())
def test_local_addresses_are_not_public(address):
    assert not is_public(address)
    assert not may_reach("example.org", address, ["other.org", "198.51.100.0/24"])


@pytest.mark.parametrize(
    "address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]
)
def test_public_addresses_need_no_setting(address):
    assert may_reach("example.org", address, [])


@pytest.mark.parametrize("entry", ["Wiki.lan", "10.0.0.7", "10.0.0.0/8", "*"])
def test_the_config_allows_by_name_address_or_network(entry):
    assert may_reach("wiki.lan", "10.0.0.7", [entry])
