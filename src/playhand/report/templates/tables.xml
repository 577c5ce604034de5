<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>{{ page.title }}</title></titleStmt>
<publicationStmt><p>Made by Playhand {{ result.provenance.version }}.</p></publicationStmt>
<sourceDesc><p>{{ method }}</p></sourceDesc>
</fileDesc></teiHeader>
<text><body>
{% for text in page.lead %}<p>{{ text }}</p>{% endfor %}
{% for table in tables %}
<table>
<head>{{ table.title }}</head>
<row role="label">{% for column in table.columns %}<cell>{{ column.lstrip(">") }}</cell>{% endfor %}</row>
{% for row in table.rows %}
<row>{% for cell in row %}<cell>{{ cell }}</cell>{% endfor %}</row>
{% endfor %}
</table>
<p>{{ table.caption }}</p>
{% endfor %}
{% for text in result.notes + [method] %}<p>{{ text }}</p>{% endfor %}
</body></text>
</TEI>
