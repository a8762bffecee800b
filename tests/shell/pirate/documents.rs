//! Markdown and HTML. That any document keeps its structure is a property in `src/fuzzing`.

use super::{filtered, home_with};
use crate::support::Home;

const VOCABULARY: &str = "# language: en\nhello|ahoy\nmy|me\nfor|fer\nabout|'bout\nfriend|matey\ncar|old tub\n\
    old man|sea dog\nwindow|porthole\namp|lamp\nbar|Skull & <Scuppers>\nstar|*star*\nfirst|1. mate\n\
    one|1\nwow|arr!";

#[track_caller]
fn check(markup: &str, cases: &[(&str, &str)]) {
    let home = home_with(VOCABULARY);
    for (document, expected) in cases {
        let output = filtered(&home, &["--markup", markup], document);
        assert_eq!(String::from_utf8(output).unwrap(), *expected);
    }
}

/// Checks that each piece stays, while the prose after it does not.
#[track_caller]
fn check_kept(markup: &str, pieces: &[&str]) {
    for piece in pieces {
        check(markup, &[(&format!("{piece}\n\nhello"), &format!("{piece}\n\nahoy"))]);
    }
}

#[test]
fn markdown_code_and_targets_stay() {
    check_kept(
        "markdown",
        &[
            "`npm install my-package for me`",
            "```python for\nfor line in f:\n```",
            "    for line in f:",
            "> - ~~~\n>   my\n>   ~~~",
            "[x](about \"my title\") ![my car](my) <https://my.example/for>",
            "[x][my car] [my car] [my car][]\n\n[my car]: about 'my title'",
            "[x][for] [[my car]] {{ my car }} {% for x in y %}",
            "x[^my]\n\n[^my]: x",
            "$my + car$ &amp; \\my",
            "<label for=\"email\"> <code>my</code> <!-- my -->",
            "> <div\n> title='my'>\n> <script>for (;;) window</script>",
            "---\nabout: my car\n---",
            "\u{FEFF}+++\r\nabout = 'my car'\r\n+++",
        ],
    );
}

#[test]
fn markdown_prose_changes_wherever_it_is() {
    check(
        "markdown",
        &[
            ("_hello_ __my__ ~~friend~~", "_ahoy_ __me__ ~~matey~~"),
            ("# Hello\r\n> - [x] my  \r\n>   friend", "# Ahoy\r\n> - [x] me  \r\n>   matey"),
            ("| my | for |\n|-|-|\n| car | `my` |", "| me | fer |\n|-|-|\n| old tub | `my` |"),
            ("[my car](my) [my][for]\n\n[for]: x", "[me old tub](my) [me][for]\n\n[for]: x"),
            ("<p title=my>\nhello bar</p>", "<p title=my>\nahoy Skull &amp; &lt;Scuppers&gt;</p>"),
            ("a <code> tag, my\n\nmy", "a <code> tag, my\n\nme"),
            ("x\n\n---\nmy\n---", "x\n\n---\nme\n---"),
        ],
    );
}

#[test]
fn a_sentence_runs_through_emphasis_and_line_ends() {
    check(
        "markdown",
        &[
            ("a *car*. **A** [car](x), a\ncar", "an *old tub*. **An** [old tub](x), an\nold tub"),
            ("The *Car* and the Sea", "The *Old Tub* and the Sea"),
            ("**my**self, `x`-friend, a `x` car", "**my**self, `x`-friend, a `x` old tub"),
            ("old *man*\n\n- a\n- car", "old *man*\n\n- a\n- old tub"),
        ],
    );
    check(
        "html",
        &[
            (
                "<p>A <em>car</em>, a\n          car",
                "<p>An <em>old tub</em>, an\n          old tub",
            ),
            ("<b>my</b>self<li>a<li>car", "<b>my</b>self<li>a<li>old tub"),
            ("a&nbsp;car&rsquo;s my&eacute;", "an&nbsp;old tub&rsquo;s my&eacute;"),
        ],
    );
}

#[test]
fn admonitions_keep_their_kind() {
    check(
        "markdown",
        &[
            ("!!! my car \"My car\"\n    hello", "!!! my car \"Me old tub\"\n    ahoy"),
            ("???+ my\n\n> !!! my\n\nmy!!! my", "???+ my\n\n> !!! my\n\nme!!! me"),
            (":::my[my]\nmy\n:::\n\n::: my my\n:::", ":::my[me]\nme\n:::\n\n::: my me\n:::"),
            ("> [!my] my\n\n::: {.my for=my}\nmy", "> [!my] me\n\n::: {.my for=my}\nme"),
        ],
    );
    check_kept("markdown", &["!!! x\n    ```\n    my\n\n    my\n    ```"]);
}

#[test]
fn code_between_the_tags_of_a_template_stays() {
    for markup in ["markdown", "html"] {
        check_kept(
            markup,
            &[
                "{% highlight js %}\nfor (my)\n\n# my\nwindow\n{% endhighlight %}",
                "{%- highlight js -%}my{%- endhighlight -%}",
                "{{< highlight go >}}\nfor my\n\nmy\n{{< /highlight >}}",
                &format!("{{% highlight c %}}{}{{% endhighlight %}}", "<p>my\n\n".repeat(20_000)),
            ],
        );
        check(
            markup,
            &[(
                "{% if my %}my{% endif %} {{ my\n\nmy }}",
                "{% if my %}me{% endif %} {{ me\n\nme }}",
            )],
        );
    }
    let mention = "`{% highlight %}` my `{% endhighlight %}`";
    check("markdown", &[(mention, &mention.replace("my", "me"))]);
}

#[test]
fn the_javascript_in_mdx_stays() {
    check_kept(
        "mdx",
        &[
            "import my from 'my'\nimport {\n  car,\n} from \"my car\"",
            "export function my() {\n  for (;;) {}\n\nmy\n}",
            "export const car = (\n  <i>my</i>\n\n  + my\n)",
            "{my} {'}' + my} {/* my friend's */} {my.map(car => {\n\nmy })}",
            "<Car my={{ for: a > my }} title='my > car'\n  my />",
            "x <Car my={my > 1} for /> <></>",
            "<Tabs>\n```js\nmy\n\nmy\n```\n[x](about) `my`\n</Tabs>",
            "<Tabs>\n    ```js\n    my\n\n    my\n    ```\n</Tabs>",
            "<pre>my</pre>",
        ],
    );
    check(
        "mdx",
        &[
            ("<Note my>\nmy _car_ {my} my\n</Note>", "<Note my>\nme _old tub_ {my} me\n</Note>"),
            ("we import my car, \\{my `{` my", "we import me old tub, \\{me `{` me"),
            ("{my\n\nmy", "{my\n\nme"),
        ],
    );
}

#[test]
fn an_element_ends_where_a_browser_would_end_it() {
    for (page, expected) in [
        ("<svg><title/></svg>my", "<svg><title/></svg>me"),
        (
            "<script src='a.js'/><p>my<script>my</script>",
            "<script src='a.js'/><p>me<script>my</script>",
        ),
        ("<script src='a.js'/>my</SCRIPT>my", "<script src='a.js'/>my</SCRIPT>me"),
        ("<code/>my <iframe/>my", "<code/>me <iframe/>me"),
        ("<li class=notranslate><b>my<p>my<li>my", "<li class=notranslate><b>my<p>my<li>me"),
        (
            "<ul><li translate=no><ul><li>my</ul>my</ul>my",
            "<ul><li translate=no><ul><li>my</ul>my</ul>me",
        ),
        ("<p translate=no>my<br>my<div>my", "<p translate=no>my<br>my<div>me"),
        ("<tr><td translate=no>my<td>my", "<tr><td translate=no>my<td>me"),
        ("<dt translate=no>my<dd><code>my</dd>my", "<dt translate=no>my<dd><code>my</dd>me"),
    ] {
        check("html", &[(page, expected)]);
    }
}

#[test]
fn distant_parts_of_a_long_document_know_of_each_other() {
    let gap = "- x\n".repeat(20_000);
    let kept =
        format!("# My car\n[My  car] [^my]\n\n<div translate=no>\n\n{gap}\nmy\n\n</div>\n\n");
    check_kept("markdown", &[&format!("{kept}[my car]: #my-car\n[^my]: x")]);
}

#[test]
fn apostrophes_follow_the_prose_and_not_the_code() {
    check("markdown", &[("about `'a' 'b'`\n\nit’s", "’bout `'a' 'b'`\n\nit’s")]);
    check("html", &[("about it&rsquo;s", "&rsquo;bout it&rsquo;s"), ("about it’s", "’bout it’s")]);
}

#[test]
fn a_block_too_heavy_to_parse_is_refused_with_nothing_written() {
    let table = format!("{}\n{}\n{}", "|x".repeat(500), "|-".repeat(500), "x\n".repeat(2000));
    for block in ["*a* ".repeat(300_000), "[".repeat(600_000), ">".repeat(600_000), table] {
        let run = Home::new().run(&["pirate", "--markup", "markdown"], format!("my\n\n{block}"));
        assert_eq!(run.fails(1, "too much markup").out, "");
    }
}

#[test]
fn links_to_headings_keep_working() {
    check_kept(
        "markdown",
        &[
            "[x](#my-car)\n\n## My car!",
            "My `new` café\n---\n[x][y]\n\n[y]: README.md#my-new-caf%C3%A9",
            "# My car\n# My car\n<a href='#my-car-1'>x</a>",
            "# My friend ![build](b.svg)\n[x](#my-friend-)",
            "# My friend ![build](b.svg)\n[x](#my-friend-build)",
            "<h2>My car</h2>\n\n[x](#my-car)",
            "# Hello\n\nA translation would take the link.\n\n# Ahoy\n[x](#ahoy)",
        ],
    );
    check(
        "markdown",
        &[("# My car {#my-car}\n[x](#my-car)", "# Me old tub {#my-car}\n[x](#my-car)")],
    );
    check("html", &[("<h1 id=my>My</h1><a href=#my>", "<h1 id=my>Me</h1><a href=#my>")]);
}

#[test]
fn a_translation_cannot_start_markup() {
    check(
        "markdown",
        &[
            ("bar star", "Skull & \\<Scuppers\\> \\*star\\*"),
            ("first", "1\\. mate"),
            ("wow[?](y)", "arr\\![?](y)"),
            ("one. And my car too", "one. And me old tub too"),
            ("[hello] and then my car\n\n[ahoy]: x", "[hello] and then me old tub\n\n[ahoy]: x"),
        ],
    );
    check("html", &[("<title>bar</title>", "<title>Skull &amp; &lt;Scuppers&gt;</title>")]);
}

#[test]
fn html_code_and_attributes_stay() {
    check_kept(
        "html",
        &[
            "<!DOCTYPE my><!-- my --><?php for ?>",
            "<label for=\"email\" title='my > car'><a href=\"about/crew\"><img alt=my>",
            "<script>window.onload = '<p>my' </script><STYLE>my { }</STYLE>",
            "<pre>my <pre><b>my</b></pre> my</pre><code>for</code><kbd>my</kbd>",
            "<textarea>my</textarea><svg><title>my</title></svg><svg/>",
            "<p translate=no>my</p><i class='x notranslate'>my</i><input translate=no>",
            "&amp; &amp &my; {{ my }}",
            "<?php if ($x->my) echo 'my'; ?><% for (a > my) %><?= $y->my ?>",
        ],
    );
}

#[test]
fn broken_markup_passes_through() {
    check(
        "html",
        &[
            ("my <a href='my > car", "me <a href='my > car"),
            ("my <!-- my", "me <!-- my"),
            ("my </my", "me </my"),
            ("my < my </i> my", "me < me </i> me"),
            ("<title/>my <a for=my>", "<title/>me <a for=my>"),
        ],
    );
    check("markdown", &[("*my [my `my\n```\nmy", "*me [me `me\n```\nmy")]);
}

#[test]
fn bytes_that_are_not_utf8_pass_through() {
    for markup in ["markdown", "html"] {
        let output =
            filtered(&home_with(VOCABULARY), &["--markup", markup], b"my\xE9 \x93my\x94\0");
        assert_eq!(output, b"my\xE9 \x93me\x94\0");
    }
}

#[test]
fn flair_stays_out_of_code_and_headings() {
    let (home, options) = (home_with("x|y"), ["--seed", "1", "--flair", "--markup", "markdown"]);
    let kept = "# Look. Here.\n\n`Run. Stop. Go.`\n\n    Run. Stop.\n\n".repeat(20);
    assert_eq!(filtered(&home, &options, &kept), kept.as_bytes());
    assert!(filtered(&home, &options, "Run. Stop.\n\n".repeat(20)).contains(&b'!'));
}

#[cfg(unix)]
#[test]
fn an_endless_document_is_refused_with_nothing_written() {
    let run = Home::new().sh("yes my 2> /dev/null | parlor pirate --markup html", "");
    assert_eq!(run.fails(1, "at most 16 MiB").out, "");
}
