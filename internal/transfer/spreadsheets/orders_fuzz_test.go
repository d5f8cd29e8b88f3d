package spreadsheets

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/niaga-api/niaga/models"
)

// FuzzOrders checks that whatever is read as an order adds up to its total, and is the same order in a batch.
func FuzzOrders(f *testing.F) {
	f.Add("number,date,item,qty,price,discount,shipping,tax,fees,total\n1,2024-01-05,A,3,10,5,2,1,-1,27\n1,,B,1,,,,,,\n2,5/1/24,A,1,10,12,4,,,\n")
	f.Add("date,item,qty,line_total,line_discount,subtotal,tax_included,total,status\n2024-01-05,A,3,10,1,,2,8,refunded\n,B,2,,,7,,,\n2024-01-06,,,,,,,5,\n")
	f.Add("order_id,order_date,discount_total,order_total,refund_items,line_item_1\n7,2024-01-05 10:00,3,10,amount:2|date:2024-02-01,name:A|quantity:3|total:10.00\n")
	f.Fuzz(func(t *testing.T, content string) {
		text, err := Decode([]byte(content), "")
		if err != nil {
			return
		}
		checkBatches(t, Orders, text)
		file, err := Orders.read(t.Context(), text, Format{Currency: "IDR"}, nil, previewLimit)
		require.NoError(t, err)
		for _, rows := range file.groups {
			record, err := newSheetOrder(rows, "IDR").record("ID")
			require.NoError(t, err)
			total := record.Shipping - record.Discount
			if !record.TaxIsIncluded {
				total += record.Tax
			}
			for _, line := range record.Lines {
				require.True(t, line.Quantity > 0 && line.UnitPrice >= 0)
				total += line.UnitPrice * models.Money(line.Quantity)
			}
			require.Equal(t, record.Total, total)
			require.NotZero(t, record.PlacedAt)
		}
	})
}
