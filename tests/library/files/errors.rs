//! A file that cannot be used is refused by name, with its cause.

use std::fs::{self, File};
use std::path::Path;

use parlor::pirate::Translator;

use super::{load, word_list};

/// Both kinds of file refuse `path`, naming it and the `cause`.
#[track_caller]
fn assert_refused(path: &Path, cause: &str) {
    for error in [word_list(path).unwrap_err(), Translator::from_file(path).unwrap_err()] {
        let message = error.to_string();
        let reason = message.strip_prefix(&format!("{}: ", path.display()));
        assert!(reason.is_some_and(|reason| reason.contains(cause)), "{message}");
    }
}

#[test]
fn an_unusable_file_is_named_with_its_cause() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("my file");
    assert_refused(&path, "no such file");
    assert_refused(directory.path(), "directory");
    for (bytes, cause) in [
        (&b""[..], "empty"),
        (b"\xEF\xBB\xBF \r\n\n", "empty"),
        (b"\xFF\xFE", "empty"),
        (b"# only a comment\n", "no usable entries"),
        (b"<?xml version='1.0'?><rss><item>a|b</item></rss>", "XML of the kind 'rss'"),
        (b"<!DOCTYPE html>\n<html><p>a|b<br></html>", "XML of the kind 'html'"),
        (b"<words>\n<word>a|b</word>\n</words>", "XML of the kind 'words'"),
        (b"{\\rtf1\\ansi a|b}", "rich text"),
        (b"%PDF-1.4\na|b", "PDF"),
        (b"[]", "no usable entries"),
        (b"fig|soft\0\nplum|firm\n", "binary"),
        (b"PK\x03\x04\x14\0\0\0a|b\n", "binary"),
        (b"a|b\x01\x02\x03\x04\x05\x06\x07\x08\x0E\x0F", "binary"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused(&path, cause);
    }
    File::create(&path).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_refused(&path, "64 MiB");
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    use std::io::{self, Read};
    use std::os::fd::AsRawFd;

    assert_refused(Path::new("/dev/zero"), "binary");

    let (reader, mut writer) = io::pipe().unwrap();
    let feeder =
        std::thread::spawn(move || io::copy(&mut io::repeat(b'x').take(u64::MAX), &mut writer));
    let error = word_list(format!("/dev/fd/{}", reader.as_raw_fd()).as_ref()).unwrap_err();
    assert!(error.to_string().contains("64 MiB"), "{error}");
    drop(reader);
    assert!(feeder.join().unwrap().is_err());
}

#[test]
fn the_limit_also_holds_once_a_file_is_converted() {
    let marked = [&b"\xFF\xFE"[..], &b"\xAC\x20".repeat((64 << 20) / 3 + 1)].concat();
    assert!(load(&marked, word_list).unwrap_err().to_string().contains("64 MiB"));
}
