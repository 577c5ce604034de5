{% macro paragraph(text, style="", right=false) %}
<w:p>{% if right %}<w:pPr><w:jc w:val="right"/></w:pPr>{% endif %}<w:r><w:rPr>{{ style | safe }}</w:rPr><w:t xml:space="preserve">{{ text }}</w:t></w:r></w:p>
{% endmacro %}
{{ paragraph(page.title, '<w:b/><w:sz w:val="32"/>') }}
{% for text in page.lead %}{{ paragraph(text) }}{% endfor %}
{% for table in tables %}
<w:p/>{{ paragraph(table.title, "<w:b/>") }}
<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders><w:insideH w:val="single" w:sz="2"/></w:tblBorders></w:tblPr>
<w:tblGrid>{% for _ in table.columns %}<w:gridCol w:w="{{ 9000 // loop.length }}"/>{% endfor %}</w:tblGrid>
<w:tr>{% for column in table.columns %}<w:tc>{{ paragraph(column.lstrip(">"), "<w:b/>", column[:1] == ">") }}</w:tc>{% endfor %}</w:tr>
{% for row in table.rows %}
<w:tr>{% for cell in row %}<w:tc>{{ paragraph(cell, "", table.columns[loop.index0][:1] == ">") }}</w:tc>{% endfor %}</w:tr>
{% endfor %}
</w:tbl>{{ paragraph(table.caption, "<w:i/>") }}
{% endfor %}
{% for text in result.notes + [method] %}{{ paragraph(text) }}{% endfor %}
